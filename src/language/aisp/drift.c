// F_drift: symbols and names whose meaning changes within a document.
#include "language/aisp/lexer.h"
#include "language/aisp/lint.h"
#include "support/base/map.h"

static bool is_logical_operator(AispOperator op) {
  switch (op) {
  case AISP_OP_AND:
  case AISP_OP_OR:
  case AISP_OP_NOT:
  case AISP_OP_UNION:
  case AISP_OP_INTERSECTION:
  case AISP_OP_DEFINE:
  case AISP_OP_ASSIGN:
    return true;
  case AISP_OP_RELATION:
    return false;
  default:
    return (op >= AISP_OP_FOR_ALL && op <= AISP_OP_EXISTS_NONE) ||
           aisp_operators[op].level == AISP_LEVEL_JUDGEMENT ||
           aisp_operators[op].level == AISP_LEVEL_IMPLICATION ||
           aisp_operators[op].level == AISP_LEVEL_COMPARISON;
  }
}

// a∧b≜… and ¬a≜… define the connective by a pattern.
static Text connective_defined(const AispNode *node) {
  if (!aisp_is_infix(node, AISP_OP_DEFINE))
    return (Text){};
  const AispNode *left = node->children[0];
  bool pattern = left->op == AISP_OP_AND || left->op == AISP_OP_OR || left->op == AISP_OP_NOT;
  for (uint32_t i = 0; pattern && i < left->count; i++)
    pattern = left->children[i]->kind == AISP_NAME;
  return pattern ? left->text : (Text){};
}

// This reads tokens, because the statement may be opaque. The guide's glossary names two of its
// categories ∀ and ∅, and lists their members in braces.
static Text symbol_defined(const AispDocument *document, const AispStatement *statement) {
  const char first = document->source.data[statement->span.start];
  if ((first >= 'a' && first <= 'z') || (first >= 'A' && first <= 'Z'))
    return (Text){};
  AispLexer lexer = aisp_lexer(document->source, statement->span);
  AispToken symbol, sign, value;
  aisp_next_token(&lexer, &symbol);
  const Text glyph = aisp_span_text(document, symbol.span);
  if (!is_logical_operator(symbol.op) && !text_is(glyph, "⊤") && !text_is(glyph, "⊥") &&
      !text_is(glyph, "∅"))
    return (Text){};
  aisp_next_token(&lexer, &sign);
  aisp_next_token(&lexer, &value);
  const bool glossary =
      (text_is(glyph, "∀") || text_is(glyph, "∅")) && value.bracket == AISP_BRACKET_BRACE;
  const bool defines = (sign.op == AISP_OP_DEFINE || sign.op == AISP_OP_ASSIGN) &&
                       value.op != AISP_OP_DEFINE && value.kind != AISP_TOKEN_END;
  return defines && !glossary ? glyph : (Text){};
}

static void check_name(Map *defined, const AispStatement *statement, Diagnostics *diagnostics) {
  bool added;
  MapValue *first = map_insert(diagnostics->arena, defined, statement->name, &added);
  if (added)
    first->constant = statement;
  else if (!aisp_statements_equal(first->constant, statement))
    diagnose_warning(diagnostics, "drift", (Span){statement->span.start, statement->name.size},
                     "%.*s was already defined otherwise", TEXT_ARGS(statement->name))
        ->hint = "give each meaning its own name";
}

void aisp_check_drift(const AispDocument *document, Diagnostics *diagnostics) {
  Map defined = {};
  AISP_EACH_BLOCK (block, document) {
    AISP_EACH_STATEMENT (statement, block) {
      Text symbol = symbol_defined(document, statement);
      symbol = symbol.size ? symbol : connective_defined(statement->node);
      if (symbol.size)
        diagnose_error(diagnostics, "drift", aisp_place(statement->span),
                       "the logical symbol %.*s is redefined", TEXT_ARGS(symbol))
            ->hint = "its meaning is fixed; define a new name instead";
      else if (statement->name.size && statement->node->op == AISP_OP_DEFINE &&
               block->kind != AISP_BLOCK_EVIDENCE)
        check_name(&defined, statement, diagnostics);
    }
  }
}
