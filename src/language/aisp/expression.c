// Infix operators, by precedence climbing.
#include "language/aisp/parser.h"
#include "support/base/limits.h"

// An assignment that heads a statement is a definition, and takes all that follows. Deeper in it
// is an effect among others: c⇒x≔1∧y≔2.
static AispLevel infix_level(const AispParser *parser, const AispToken *token, AispLevel context) {
  if (token->kind != AISP_TOKEN_OPERATOR || (token->op == AISP_OP_BAR && parser->in_bars))
    return AISP_LEVEL_NONE;
  if (token->op == AISP_OP_ASSIGN && context == AISP_LEVEL_STATEMENT)
    return AISP_LEVEL_DEFINITION;
  return aisp_operators[token->op].level;
}

static bool takes_bare_value(const AispNode *left, AispOperator op) {
  if (left->kind != AISP_NAME && left->kind != AISP_STRING)
    return false;
  return op == AISP_OP_DEFINE ||
         (op == AISP_OP_ASSIGN && (text_is(left->text, "γ") || text_is(left->text, "ρ")));
}

static bool repeats(const AispParser *parser, const AispToken *infix, AispLevel level) {
  const AispToken *next = aisp_current(parser);
  if (level == AISP_LEVEL_COMPARISON || next->op != infix->op ||
      aisp_operators[infix->op].grouping == AISP_GROUPS_RIGHT)
    return false;
  return aisp_operators[infix->op].glyph ||
         text_equal(aisp_token_text(parser, next), aisp_token_text(parser, infix));
}

static AispNode *parse_right_operand(AispParser *parser, const AispNode *left, AispOperator op,
                                     AispLevel level) {
  if (takes_bare_value(left, op)) {
    AispNode *value = aisp_parse_bare_value(parser);
    if (value)
      return value;
    parser->bare_list = parser->at;
  }
  const bool right = aisp_operators[op].grouping == AISP_GROUPS_RIGHT;
  return aisp_parse_expression(parser, right ? level : (AispLevel)(level + 1));
}

static AispNode *parse_infix(AispParser *parser, const AispNode *left, AispLevel level) {
  const AispToken *infix = parser->at;
  const size_t mark = parser->pending.count;
  aisp_push(parser, left);
  do {
    parser->at++;
    if (!aisp_push(parser, parse_right_operand(parser, left, infix->op, level)))
      return NULL;
  } while (repeats(parser, infix, level));
  AispNode *node = aisp_branch(parser, AISP_INFIX, infix, left->span.start, mark);
  if (node && level == AISP_LEVEL_COMPARISON) {
    node->chained = left->kind == AISP_INFIX && !left->parenthesised &&
                    aisp_operators[left->op].level == AISP_LEVEL_COMPARISON;
  }
  return node;
}

AispNode *aisp_parse_expression(AispParser *parser, AispLevel level) {
  if (parser->depth > LIMIT_NESTING) {
    parser->too_deep = true;
    return NULL;
  }
  parser->depth++;
  AispNode *left = aisp_parse_operand(parser, level);
  while (left) {
    const AispLevel next = infix_level(parser, aisp_current(parser), level);
    if (next < level)
      break;
    left = parse_infix(parser, left, next);
  }
  parser->depth--;
  return left;
}

// Parses exactly the tokens before `end`.
AispNode *aisp_parse_until(AispParser *parser, const AispToken *end, AispLevel level) {
  const AispToken *outer_end = parser->end;
  parser->end = end;
  AispNode *node = aisp_parse_expression(parser, level);
  parser->end = outer_end;
  return parser->at == end ? node : NULL;
}
