// Finds the documents in a file.
//
// A fenced document is parsed from a copy of the file in which all but the fences' contents is
// blanked. Offsets and lines stay the file's own, and one document may run over several fences.
#include "language/aisp/read.h"

#include "language/aisp/lexer.h"
#include "language/aisp/parse.h"

#include <cmark.h>
#include <strings.h>

typedef struct {
  AispSpan outer; // whole lines, with the fence's own
  AispSpan inner;
  bool says_aisp;
} Fence;

typedef struct {
  Arena *arena;
  Text text;
  bool fragments;
  char *fenced; // the blanked copy
  VEC(Fence) fences;
  uint32_t counted; // lines are numbered up to this offset
  size_t line;
  AispFile file;
} Reader;

static uint32_t next_line(Text text, uint32_t offset) {
  return (uint32_t)MIN(offset + text_find(text_from(text, offset), "\n") + 1, text.size);
}

// Gives the offset at which the document ended.
static uint32_t add_document(Reader *reader, Text source, AispSpan span, AispExtent extent) {
  for (; reader->counted < span.start; reader->counted++)
    reader->line += reader->text.data[reader->counted] == '\n';
  Diagnostics diagnostics = {.arena = reader->arena};
  AispDocument *document = aisp_parse_first(reader->arena, source, span, extent, &diagnostics);
  document->line = reader->line;
  vec_push(reader->arena, &reader->file.readings, (AispReading){document, diagnostics});
  return document->span.end;
}

static void add_documents(Reader *reader, Text source, AispSpan span) {
  do
    span.start = add_document(reader, source, span, AISP_UNTIL_HEADER);
  while (span.start < span.end);
}

static AispTokenKind first_token(Text source, AispSpan span) {
  AispLexer lexer = aisp_lexer(source, span);
  AispToken token;
  do
    aisp_next_token(&lexer, &token);
  while (aisp_is_comment(&token));
  return token.kind;
}

// Prose may start with "𝔸5.1 is", but a header has a date or no space.
static bool is_header_line(Text line) {
  line = text_trim(line);
  return aisp_looks_like_header(line) &&
         (text_contains(line, "@") || text_contains(line, "⟦") || !text_contains(line, " "));
}

bool aisp_has_header_line(Text text) {
  for (Text line; text_split(&text, '\n', &line);)
    if (is_header_line(line))
      return true;
  return false;
}

static void add_bare_documents(Reader *reader, AispSpan span) {
  while (span.start < span.end) {
    const Text line = text_slice(reader->text, span.start, next_line(reader->text, span.start));
    uint32_t end = 0;
    if (is_header_line(line) || (reader->fragments && text_starts_with(text_trim(line), "⟦")))
      end = add_document(reader, reader->text, span, AISP_UNTIL_PROSE);
    span.start = next_line(reader->text, MAX(end, span.start + 1) - 1);
  }
}

// Each line of a fence's contents is the end of a line of the file, after any list or quote marks.
static void add_fence(Reader *reader, cmark_node *code, uint32_t start) {
  const Text text = reader->text;
  Fence fence = {.outer.start = start,
                 .says_aisp = strncasecmp(cmark_node_get_fence_info(code), "aisp", 4) == 0};
  uint32_t at = fence.inner.start = next_line(text, start);
  Text contents = text_of(cmark_node_get_literal(code));
  for (Text line; text_split(&contents, '\n', &line); at = next_line(text, at)) {
    Text written = text_slice(text, at, next_line(text, at));
    written.size -= text_ends_with(written, "\n");
    written.size -= text_ends_with(written, "\r");
    const size_t prefix = written.size - MIN(line.size, written.size);
    const Text kept = text_slice(text, at + prefix, next_line(text, at));
    const bool whole = kept.size == 0 || ((unsigned char)kept.data[0] & 0xC0) != 0x80;
    if (whole)
      memcpy(reader->fenced + at + prefix, kept.data, kept.size);
  }
  fence.inner.end = at;
  const Text last = text_slice(text, at, next_line(text, at));
  fence.outer.end =
      at + (text_contains(last, "```") || text_contains(last, "~~~") ? (uint32_t)last.size : 0);
  vec_push(reader->arena, &reader->fences, fence);
}

static void find_fences(Reader *reader) {
  const Text text = reader->text;
  reader->fenced = arena_reserve(reader->arena, text.size + 1);
  for (size_t i = 0; i < text.size; i++)
    reader->fenced[i] = text.data[i] == '\n' ? '\n' : ' ';
  cmark_node *root = cmark_parse_document(text.data, text.size, CMARK_OPT_DEFAULT);
  cmark_iter *walk = cmark_iter_new(root);
  uint32_t offset = 0;
  for (int line = 1; cmark_iter_next(walk) != CMARK_EVENT_DONE;) {
    cmark_node *node = cmark_iter_get_node(walk);
    if (cmark_node_get_type(node) != CMARK_NODE_CODE_BLOCK)
      continue;
    for (; line < cmark_node_get_start_line(node); line++)
      offset = next_line(text, offset);
    const Text opening = text_from(text, offset + (size_t)cmark_node_get_start_column(node) - 1);
    const bool follows = reader->fences.count == 0 || vec_last(&reader->fences).outer.end <= offset;
    if (follows && (text_starts_with(opening, "```") || text_starts_with(opening, "~~~")))
      add_fence(reader, node, offset);
  }
  cmark_iter_free(walk);
  cmark_node_free(root);
}

static bool has_evidence(Text text) {
  return text_contains(text, "⟦Ε") || text_contains(text, "⟦E");
}

// A fence with no header is a fragment, unless it has all the rest of a document.
static bool starts_document(const Reader *reader, Text source, const Fence *fence) {
  const AispTokenKind first = first_token(source, fence->inner);
  const Text contents = text_slice(source, fence->inner.start, fence->inner.end);
  if (first == AISP_TOKEN_HEADER)
    return fence->says_aisp || aisp_has_header_line(contents);
  if (reader->fragments)
    return fence->says_aisp || first == AISP_TOKEN_TAG;
  return fence->says_aisp && text_contains(contents, "⟦Ω") && has_evidence(contents);
}

// A document that has no evidence yet goes on in the aisp fences that follow.
static const Fence *last_fence_of(const Reader *reader, Text source, const Fence *fence) {
  const Fence *end = reader->fences.items + reader->fences.count;
  while (fence + 1 < end && fence[1].says_aisp && !reader->fragments &&
         !has_evidence(text_slice(source, fence->inner.start, fence->inner.end)) &&
         first_token(source, fence[1].inner) != AISP_TOKEN_HEADER)
    fence++;
  return fence;
}

static void read_markdown(Reader *reader) {
  if (text_contains(reader->text, "```") || text_contains(reader->text, "~~~"))
    find_fences(reader);
  const Text source = {reader->fenced, reader->text.size};
  uint32_t done = 0;
  VEC_EACH (fence, reader->fences) {
    if (fence->outer.start < done)
      continue;
    add_bare_documents(reader, (AispSpan){done, fence->outer.start});
    const Fence *last = fence;
    if (starts_document(reader, source, fence)) {
      last = last_fence_of(reader, source, fence);
      add_documents(reader, source, (AispSpan){fence->inner.start, last->inner.end});
    }
    done = last->outer.end;
  }
  add_bare_documents(reader, (AispSpan){done, (uint32_t)reader->text.size});
}

static bool is_markdown(const char *name, Text text) {
  const char *extension = strrchr(name, '.') ? strrchr(name, '.') : "";
  if (strcasecmp(extension, ".md") == 0 || strcasecmp(extension, ".markdown") == 0)
    return true;
  const bool fenced_start = text_starts_with(text, "```");
  if (!fenced_start && first_token(text, (AispSpan){0, (uint32_t)text.size}) == AISP_TOKEN_HEADER)
    return false;
  const bool fenced = fenced_start || text_contains(text, "\n```");
  return (fenced || strcasecmp(extension, ".aisp") != 0) && aisp_has_header_line(text);
}

AispFile aisp_read(Arena *arena, const char *name, Text text, bool fragments) {
  Reader reader = {.arena = arena, .text = text, .fragments = fragments, .line = 1};
  reader.file.is_markdown = is_markdown(name, text);
  if (reader.file.is_markdown)
    read_markdown(&reader);
  else
    add_documents(&reader, text, (AispSpan){0, (uint32_t)text.size});
  return reader.file;
}
