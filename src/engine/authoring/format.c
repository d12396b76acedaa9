// The formatter. Statements keep their own spelling; what changes is where they stand.
#include "engine/authoring/edit.h"

typedef struct {
  Buffer *out;
  const AispDocument *document;
  size_t comment; // the next one
  uint32_t at;    // how far the source has been written
  const char *indent;
  bool is_first;
} Layout;

static size_t line_breaks(Text text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size; i++)
    count += text.data[i] == '\n';
  return count;
}

// Starts a line, after one blank line if the source had any.
static void write_piece(Layout *layout, AispSpan span, bool may_trail) {
  const size_t breaks = line_breaks(text_slice(layout->document->source, layout->at, span.start));
  if (layout->out->size && may_trail && !breaks)
    buffer_add_string(layout->out, "  ");
  else if (layout->out->size)
    buffer_printf(layout->out, "%s%s", breaks > 1 && !layout->is_first ? "\n\n" : "\n",
                  layout->indent);
  buffer_add(layout->out, text_trim(aisp_span_text(layout->document, span)));
  layout->at = span.end;
  layout->is_first = false;
}

static void write_comments(Layout *layout, uint32_t until) {
  const AispDocument *document = layout->document;
  for (; layout->comment < document->comment_count &&
         document->comments[layout->comment].span.start < until;
       layout->comment++)
    if (document->comments[layout->comment].span.start >= layout->at)
      write_piece(layout, document->comments[layout->comment].span, true);
}

static void write_block(Layout *layout, const AispBlock *block, const char *ending) {
  const bool has_brackets = block->body != AISP_BODY_BARE;
  const size_t start = layout->out->size;
  if (aisp_block_is_tagged(block)) {
    buffer_add(layout->out, aisp_span_text(layout->document, block->opener));
    buffer_add_string(layout->out, !has_brackets                     ? ""
                                   : block->body == AISP_BODY_BRACES ? "{"
                                                                     : "⟨");
    layout->at = block->opener.end;
    layout->indent = "  ";
    layout->is_first = true;
  }
  AISP_EACH_STATEMENT (statement, block) {
    write_comments(layout, statement->span.start);
    write_piece(layout, statement->span, false);
    buffer_add_string(layout->out, ending);
  }
  write_comments(layout, block->span.end);
  layout->indent = "";
  if (has_brackets)
    buffer_printf(layout->out, "%s%s",
                  memchr(layout->out->data + start, '\n', layout->out->size - start) ||
                          !layout->is_first
                      ? "\n"
                      : "",
                  block->body == AISP_BODY_BRACES ? "}" : "⟩");
  layout->at = MAX(layout->at, block->span.end);
  layout->is_first = false;
}

static bool reads_back(const Layout *layout, const AispBlock *block, size_t start,
                       size_t comment_count) {
  Arena scratch = {};
  const Parsed again = parse_text(&scratch, text_from(buffer_text(layout->out), start));
  const AispDocument alone = {.blocks = block, .block_count = 1};
  const bool is_same = !diagnostics_error(&again.diagnostics) &&
                       again.document->comment_count == comment_count &&
                       documents_say_the_same(&scratch, &alone, again.document);
  arena_free(&scratch);
  return is_same;
}

// A statement may run on into the next line; then semicolons part them, or the block stays as it
// is.
static void lay_out_block(Layout *layout, const AispBlock *block) {
  static const char *const endings[] = {"", ";"};
  const Layout before = *layout;
  const size_t start = layout->out->size;
  for (size_t i = 0; i < COUNT_OF(endings); i++) {
    write_block(layout, block, endings[i]);
    if (reads_back(layout, block, start, layout->comment - before.comment))
      return;
    *layout = before;
    layout->out->size = start;
  }
  buffer_add(layout->out, aisp_span_text(layout->document, block->span));
  layout->at = block->span.end;
}

Text aisp_format(Arena *arena, Text source) {
  const Parsed parsed = parse_text(arena, source);
  const AispDocument *document = parsed.document;
  Buffer out = {.arena = arena};
  Layout layout = {&out, document, .indent = ""};
  if (document->header.present) {
    write_comments(&layout, document->header.span.start);
    write_piece(&layout, document->header.span, false);
  }
  AISP_EACH_BLOCK (block, document) {
    const uint32_t before = layout.at;
    write_comments(&layout, block->span.start);
    // Comments just above a block stay with it.
    const bool is_introduced = layout.at != before &&
                               line_breaks(text_slice(source, before, layout.at)) &&
                               line_breaks(text_slice(source, layout.at, block->span.start)) < 2;
    if (aisp_block_is_tagged(block)) {
      buffer_add_string(&out, !out.size ? "" : is_introduced ? "\n" : "\n\n");
      lay_out_block(&layout, block);
    } else if (block->span.end > block->span.start) {
      write_piece(&layout, block->span, false);
    }
  }
  write_comments(&layout, document->span.end);
  buffer_add_byte(&out, '\n');
  const AispDocument *again = parse_text(arena, buffer_text(&out)).document;
  return documents_say_the_same(arena, document, again) &&
                 again->comment_count == document->comment_count
             ? buffer_text(&out)
             : source;
}
