// Questions about a tree.
#include "language/aisp/tree.h"

Text aisp_span_text(const AispDocument *document, AispSpan span) {
  return text_slice(document->source, span.start, span.end);
}

void aisp_locate(const AispDocument *document, const char *file, Diagnostics *diagnostics) {
  VEC_EACH (diagnostic, diagnostics->list)
    if (!diagnostic->file && diagnostic->span.offset != SIZE_MAX)
      diagnostic->span.offset -= document->span.start;
  diagnostics_locate(diagnostics, file, text_from(document->source, document->span.start),
                     document->line);
}

static char unescaped(char letter) {
  switch (letter) {
  case 'n':
    return '\n';
  case 't':
    return '\t';
  case '"':
  case '\\':
    return letter;
  default:
    return '\0';
  }
}

Text aisp_string_value(Arena *arena, const AispNode *string) {
  const size_t quote = text_starts_with(string->text, "“") ? strlen("“") : 1;
  const Text inner = text_slice(string->text, quote, string->text.size - quote);
  Buffer value = {.arena = arena};
  for (size_t i = 0; i < inner.size; i++) {
    const bool escape = inner.data[i] == '\\' && i + 1 < inner.size && unescaped(inner.data[i + 1]);
    if (escape)
      buffer_add_byte(&value, unescaped(inner.data[++i]));
    else if (inner.data[i] != '\r')
      buffer_add_byte(&value, inner.data[i]);
  }
  return buffer_text(&value);
}

bool aisp_is_infix(const AispNode *node, AispOperator op) {
  return node->kind == AISP_INFIX && node->op == op;
}

const AispNode *aisp_defined_value(const AispStatement *statement) {
  const AispNode *node = statement->node;
  const bool defines = aisp_is_infix(node, AISP_OP_DEFINE) || aisp_is_infix(node, AISP_OP_ASSIGN);
  return defines && node->children[0]->kind == AISP_NAME ? node->children[1] : NULL;
}

const AispStatement *aisp_find_definition(const AispDocument *document, Text name) {
  AISP_EACH_BLOCK (block, document) {
    AISP_EACH_STATEMENT (statement, block)
      if (aisp_block_is_tagged(block) && text_equal(statement->name, name))
        return statement;
  }
  return NULL;
}

// The lines of a string or of opaque text say the same under any line ending, and those of opaque
// text under any indentation.
static bool lines_equal(Text a, Text b, bool trimmed) {
  Text left, right;
  while (text_split(&a, '\n', &left)) {
    if (!text_split(&b, '\n', &right))
      return false;
    left.size -= text_ends_with(left, "\r");
    right.size -= text_ends_with(right, "\r");
    if (trimmed ? !text_equal(text_trim(left), text_trim(right)) : !text_equal(left, right))
      return false;
  }
  return b.size == 0;
}

static bool spellings_agree(const AispNode *a, const AispNode *b) {
  if (a->kind == AISP_OPAQUE || a->kind == AISP_STRING)
    return lines_equal(a->text, b->text, a->kind == AISP_OPAQUE);
  const bool any_angle = a->kind == AISP_GENERIC || a->kind == AISP_TUPLE;
  if (any_angle)
    return text_is(a->text, "(") == text_is(b->text, "(");
  return aisp_operators[a->op].glyph || text_equal(a->text, b->text);
}

bool aisp_nodes_equal(const AispNode *a, const AispNode *b) {
  if (a->kind != b->kind || a->op != b->op || a->count != b->count || a->chained != b->chained ||
      !spellings_agree(a, b))
    return false;
  for (uint32_t i = 0; i < a->count; i++)
    if (!aisp_nodes_equal(a->children[i], b->children[i]))
      return false;
  return true;
}

bool aisp_statements_equal(const AispStatement *a, const AispStatement *b) {
  return text_equal(a->label, b->label) && aisp_nodes_equal(a->node, b->node);
}

const char *aisp_block_tag(AispBlockKind kind) {
  static const char *const tags[] = {
      [AISP_BLOCK_FOUNDATION] = "Ω", [AISP_BLOCK_TYPES] = "Σ",   [AISP_BLOCK_RULES] = "Γ",
      [AISP_BLOCK_FUNCTIONS] = "Λ",  [AISP_BLOCK_ERRORS] = "Χ",  [AISP_BLOCK_EVIDENCE] = "Ε",
      [AISP_BLOCK_CATEGORIES] = "ℭ", [AISP_BLOCK_ROSETTA] = "ℜ", [AISP_BLOCK_THEOREMS] = "Θ",
      [AISP_BLOCK_INTENTS] = "ℑ",
  };
  return kind < COUNT_OF(tags) ? tags[kind] : NULL;
}

bool aisp_block_is_tagged(const AispBlock *block) {
  return block->kind != AISP_BLOCK_PRELUDE && block->kind != AISP_BLOCK_STRAY;
}
