// Operands: leaves, prefix and postfix operators, application, `let` and `if`.
#include "language/aisp/parser.h"

enum {
  SHORTEST_ENGLISH_WORD = 3,
  WORDS_IN_A_PHRASE = 3,
};

// Words that betray a phrase, which would otherwise parse as one name applied to the others.
static const char *const function_words[] = {
    "an",   "and",  "are",  "as",   "at", "be",    "by",     "can",    "for",   "from", "has",
    "have", "if",   "is",   "must", "no", "not",   "of",     "should", "that",  "the",  "to",
    "was",  "when", "with", "or",   "on", "never", "always", "unless", "where", "iff",
};

bool aisp_is_continuing_keyword(const AispParser *parser, const AispToken *token) {
  return aisp_is_word(parser, token, "in") || aisp_is_word(parser, token, "then") ||
         aisp_is_word(parser, token, "else");
}

// The level of a prefix operator's operand, or AISP_LEVEL_NONE if it is no prefix operator.
static AispLevel prefix_level(AispOperator op, AispLevel context) {
  switch (op) {
  case AISP_OP_NOT:
    return AISP_LEVEL_UPDATE;
  case AISP_OP_MINUS:
  case AISP_OP_PLUS:
    return AISP_LEVEL_COMPOSITION;
  default:
    break;
  }
  switch (aisp_operators[op].level) {
  case AISP_LEVEL_JUDGEMENT:
    return context <= AISP_LEVEL_DEFINITION ? AISP_LEVEL_DEFINITION : AISP_LEVEL_JUDGEMENT;
  case AISP_LEVEL_COMPARISON:
    return AISP_LEVEL_RANGE;
  default:
    return AISP_LEVEL_NONE;
  }
}

static bool starts_argument(const AispParser *parser, const AispToken *token) {
  switch (token->kind) {
  case AISP_TOKEN_NAME:
    return !aisp_is_continuing_keyword(parser, token);
  case AISP_TOKEN_NUMBER:
  case AISP_TOKEN_ATOM:
  case AISP_TOKEN_STRING:
  case AISP_TOKEN_TAG:
  case AISP_TOKEN_OPEN:
  case AISP_TOKEN_BINDER:
    return true;
  default:
    return false;
  }
}

static bool starts_operand(const AispParser *parser, const AispToken *token) {
  return starts_argument(parser, token) || token->kind == AISP_TOKEN_FENCE ||
         token->op == AISP_OP_BAR || token->op == AISP_OP_NOT || token->op == AISP_OP_MINUS ||
         token->op == AISP_OP_PROVES;
}

// ⊕ and λ also name outcomes and states. Any other operator is mentioned only where an item starts.
static AispNode *parse_symbol(AispParser *parser) {
  const AispToken *token = parser->at;
  const bool names_something = token->op == AISP_OP_OTHER_SUM || token->op == AISP_OP_LAMBDA ||
                               token->op == AISP_OP_OTHER_PRODUCT;
  const bool starts_item = token == parser->first || token[-1].kind == AISP_TOKEN_OPEN ||
                           token[-1].kind == AISP_TOKEN_COMMA;
  const bool applied = starts_argument(parser, aisp_token_at(parser, token + 1));
  if (!names_something && (!starts_item || applied))
    return NULL;
  return aisp_leaf(parser, AISP_SYMBOL, token);
}

// |a| and ‖a‖, which the same token opens and closes.
static AispNode *parse_fenced(AispParser *parser) {
  const AispToken *open = parser->at++;
  const size_t mark = parser->pending.count;
  const bool outer = parser->in_bars;
  parser->in_bars = true;
  const bool parsed = aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_IMPLICATION));
  parser->in_bars = outer;
  const AispToken *close = aisp_current(parser);
  if (!parsed || close->kind != open->kind || close->op != open->op)
    return NULL;
  parser->at++;
  return aisp_branch(parser, AISP_ENCLOSED, open, open->span.start, mark);
}

static AispNode *parse_primary(AispParser *parser) {
  const AispToken *token = aisp_current(parser);
  switch (token->kind) {
  case AISP_TOKEN_NAME:
  case AISP_TOKEN_TAG:
  case AISP_TOKEN_QED:
    return aisp_leaf(parser, AISP_NAME, token);
  case AISP_TOKEN_NUMBER:
    return aisp_leaf(parser, AISP_NUMBER, token);
  case AISP_TOKEN_ATOM:
    return aisp_leaf(parser, AISP_ATOM, token);
  case AISP_TOKEN_STRING:
    return aisp_leaf(parser, AISP_STRING, token);
  case AISP_TOKEN_OPEN:
    return aisp_parse_brackets(parser);
  case AISP_TOKEN_BINDER:
  case AISP_TOKEN_FENCE:
  case AISP_TOKEN_OPERATOR:
    break;
  default:
    return NULL;
  }
  const AispToken *next = aisp_token_at(parser, token + 1);
  if (token->kind == AISP_TOKEN_BINDER &&
      (next->kind == AISP_TOKEN_NAME || next->kind == AISP_TOKEN_OPEN))
    return aisp_parse_binder(parser);
  if ((token->kind == AISP_TOKEN_FENCE || token->op == AISP_OP_BAR) && starts_operand(parser, next))
    return parse_fenced(parser);
  return parse_symbol(parser);
}

static bool is_postfix(const AispParser *parser, const AispToken *token) {
  if (token->kind == AISP_TOKEN_SUPERSCRIPT || token->op == AISP_OP_OPTIONAL)
    return true;
  return (token->op == AISP_OP_MODULO || text_is(aisp_token_text(parser, token), "*")) &&
         !starts_operand(parser, aisp_token_at(parser, token + 1));
}

// What the token that touches an operand makes of it; AISP_OPAQUE for nothing.
static AispKind suffix_kind(const AispParser *parser, const AispToken *token) {
  if (token->kind == AISP_TOKEN_END || token->gap != AISP_GAP_NONE)
    return AISP_OPAQUE;
  if (token->kind == AISP_TOKEN_OPEN) {
    return token->bracket == AISP_BRACKET_ROUND    ? AISP_CALL
           : token->bracket == AISP_BRACKET_SQUARE ? AISP_INDEX
           : token->bracket == AISP_BRACKET_ANGLE  ? AISP_GENERIC
                                                   : AISP_OPAQUE;
  }
  if (token->kind == AISP_TOKEN_DOT) {
    const AispToken *field = aisp_token_at(parser, token + 1);
    const bool named = field->kind == AISP_TOKEN_NAME || field->kind == AISP_TOKEN_NUMBER;
    return named && field->gap == AISP_GAP_NONE ? AISP_MEMBER : AISP_OPAQUE;
  }
  if (token->op == AISP_OP_SUBSCRIPT)
    return AISP_INFIX;
  return is_postfix(parser, token) ? AISP_POSTFIX : AISP_OPAQUE;
}

static AispNode *parse_suffix(AispParser *parser, const AispNode *operand, AispKind kind) {
  const size_t mark = parser->pending.count;
  AispToken head = *parser->at;
  aisp_push(parser, operand);
  switch (kind) {
  case AISP_MEMBER:
    head = parser->at[1];
    parser->at += 2;
    break;
  case AISP_POSTFIX:
    head.op = head.kind == AISP_TOKEN_SUPERSCRIPT ? AISP_OP_SUPERSCRIPT : head.op;
    parser->at++;
    break;
  case AISP_INFIX:
    parser->at++;
    if (!aisp_push(parser, parse_primary(parser)))
      return NULL;
    break;
  default:
    if (!aisp_push_items(parser))
      return NULL;
  }
  return aisp_branch(parser, kind, &head, operand->span.start, mark);
}

static AispNode *parse_suffixed(AispParser *parser) {
  AispNode *node = parse_primary(parser);
  while (node) {
    const AispKind kind = suffix_kind(parser, aisp_current(parser));
    if (kind == AISP_OPAQUE)
      break;
    node = parse_suffix(parser, node, kind);
  }
  // In 𝕃₀.⊢stable the dot only separates.
  if (node && aisp_current(parser)->kind == AISP_TOKEN_DOT &&
      aisp_token_at(parser, parser->at + 1)->op == AISP_OP_PROVES)
    parser->at++;
  return node;
}

static bool is_function_word(Text word) {
  for (size_t i = 0; i < COUNT_OF(function_words); i++)
    if (text_is(word, function_words[i]))
      return true;
  return false;
}

static bool is_plain_word(Text word, bool may_be_capitalised) {
  for (size_t i = may_be_capitalised ? 1 : 0; i < word.size; i++)
    if (word.data[i] < 'a' || word.data[i] > 'z')
      return false;
  return word.size >= SHORTEST_ENGLISH_WORD;
}

static bool is_phrase(const AispNode *application) {
  unsigned plain = 0;
  for (uint32_t i = 0; i < application->count; i++) {
    const AispNode *word = application->children[i];
    if (word->kind == AISP_NAME && is_function_word(word->text))
      return true;
    plain += word->kind == AISP_NAME && is_plain_word(word->text, i == 0);
  }
  return plain >= WORDS_IN_A_PHRASE;
}

static bool at_argument(const AispParser *parser) {
  const AispToken *token = aisp_current(parser);
  return starts_argument(parser, token) && token->gap < AISP_GAP_LINE;
}

static AispNode *parse_application(AispParser *parser) {
  const AispToken *first = parser->at;
  AispNode *head = parse_suffixed(parser);
  if (!head || !at_argument(parser))
    return head;
  if (head->kind == AISP_NUMBER || head->kind == AISP_STRING || head->kind == AISP_ATOM)
    return NULL;
  const size_t mark = parser->pending.count;
  aisp_push(parser, head);
  while (at_argument(parser))
    if (!aisp_push(parser, parse_suffixed(parser)))
      return NULL;
  AispNode *node = aisp_branch(parser, AISP_APPLY, NULL, head->span.start, mark);
  if (node && is_phrase(node)) {
    parser->at = first;
    return NULL;
  }
  return node;
}

static bool push_after_word(AispParser *parser, const char *word) {
  if (!aisp_is_word(parser, aisp_current(parser), word))
    return false;
  parser->at++;
  return aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_DEFINITION));
}

static AispNode *parse_if(AispParser *parser) {
  const uint32_t start = parser->at->span.start;
  const size_t mark = parser->pending.count;
  if (!push_after_word(parser, "if") || !push_after_word(parser, "then"))
    return NULL;
  if (aisp_is_word(parser, aisp_current(parser), "else") && !push_after_word(parser, "else"))
    return NULL;
  return aisp_branch(parser, AISP_IF, NULL, start, mark);
}

static AispNode *parse_let(AispParser *parser) {
  const uint32_t start = parser->at++->span.start;
  const size_t mark = parser->pending.count;
  if (!aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_RANGE)))
    return NULL;
  const AispOperator op = aisp_current(parser)->op;
  if (op != AISP_OP_EQUAL && op != AISP_OP_ASSIGN && op != AISP_OP_DEFINE)
    return NULL;
  parser->at++;
  if (!aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_JUDGEMENT)) ||
      !push_after_word(parser, "in"))
    return NULL;
  return aisp_branch(parser, AISP_LET, NULL, start, mark);
}

AispNode *aisp_parse_operand(AispParser *parser, AispLevel level) {
  const AispToken *token = aisp_current(parser);
  if (token->kind == AISP_TOKEN_END)
    return NULL;
  const AispToken *next = aisp_token_at(parser, parser->at + 1);
  if (token->kind == AISP_TOKEN_OPERATOR && starts_operand(parser, next)) {
    const AispLevel operand_level = prefix_level(token->op, level);
    if (operand_level != AISP_LEVEL_NONE) {
      const size_t mark = parser->pending.count;
      parser->at++;
      return aisp_push(parser, aisp_parse_expression(parser, operand_level))
                 ? aisp_branch(parser, AISP_PREFIX, token, token->span.start, mark)
                 : NULL;
    }
  }
  if (aisp_is_word(parser, token, "if") && starts_operand(parser, next))
    return parse_if(parser);
  if (aisp_is_word(parser, token, "let") && starts_operand(parser, next))
    return parse_let(parser);
  return parse_application(parser);
}
