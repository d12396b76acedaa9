// Edits, and the comparison that guards them.
#include "engine/authoring/edit.h"

#include "language/aisp/lexer.h"
#include "language/aisp/parse.h"
#include "support/base/utf8.h"

void edit_add(Arena *arena, Edits *edits, AispSpan span, Text replacement) {
  vec_push(arena, edits, (Edit){span, replacement, edits->count});
}

static int by_place(const void *left, const void *right) {
  const Edit *a = left, *b = right;
  if (a->span.start != b->span.start)
    return a->span.start < b->span.start ? -1 : 1;
  if (a->span.end != b->span.end) // an insertion comes before what is replaced at its place
    return a->span.end < b->span.end ? -1 : 1;
  return a->order < b->order ? -1 : 1;
}

Text edits_apply(Arena *arena, Text source, Edits edits) {
  Buffer out = {.arena = arena};
  size_t at = 0;
  vec_sort(&edits, by_place);
  VEC_EACH (edit, edits) {
    buffer_add(&out, text_slice(source, at, edit->span.start));
    buffer_add(&out, edit->replacement);
    at = MAX(at, edit->span.end);
  }
  buffer_add(&out, text_from(source, at));
  return buffer_text(&out);
}

Parsed parse_text(Arena *arena, Text source) {
  Parsed parsed = {.diagnostics = {.arena = arena}};
  parsed.document = aisp_parse(arena, source, &parsed.diagnostics);
  return parsed;
}

int block_rank(const AispBlock *block) {
  return block->kind == AISP_BLOCK_PRELUDE    ? -1
         : block->kind == AISP_BLOCK_EVIDENCE ? AISP_BLOCK_STRAY + 1
                                              : (int)block->kind;
}

typedef VEC(const AispStatement *) Statements;

static Statements statements_of(Arena *arena, const AispDocument *document, AispBlockKind kind) {
  Statements all = {};
  AISP_EACH_BLOCK (block, document)
    for (size_t i = 0; block->kind == kind && i < block->count; i++)
      vec_push(arena, &all, &block->statements[i]);
  return all;
}

bool documents_say_the_same(Arena *arena, const AispDocument *a, const AispDocument *b) {
  for (AispBlockKind kind = 0; kind <= AISP_BLOCK_STRAY; kind++) {
    const Statements first = statements_of(arena, a, kind), second = statements_of(arena, b, kind);
    if (first.count != second.count)
      return false;
    for (size_t i = 0; i < first.count; i++)
      if (!aisp_statements_equal(first.items[i], second.items[i]))
        return false;
  }
  return true;
}

AispSpan block_inside(const AispDocument *document, const AispBlock *block) {
  if (block->body == AISP_BODY_BARE)
    return (AispSpan){aisp_block_is_tagged(block) ? block->opener.end : block->span.start,
                      block->span.end};
  const Text rest = aisp_span_text(document, (AispSpan){block->opener.end, block->span.end});
  AispLexer lexer = aisp_lexer(document->source, (AispSpan){block->opener.end, block->span.end});
  AispToken opening;
  do
    aisp_next_token(&lexer, &opening);
  while (aisp_is_comment(&opening));
  size_t end = rest.size;
  while (block->closed && end && utf8_continues(rest.data[--end]))
    continue;
  return (AispSpan){opening.span.end, MAX(opening.span.end, block->opener.end + (uint32_t)end)};
}
