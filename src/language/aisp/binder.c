// Quantifiers and λ.
//
// Both `:` and `.` end the variables, and both also occur in types, domains and bodies, as in
// ∀u:User:u.age≥18 and ∀s:Seq.bounded(s). A scan ahead finds where a type or a domain ends.
#include "language/aisp/parser.h"

// Where a run of tokens that could be a type or a domain stops, and the first dot in it.
typedef struct {
  const AispToken *stop;
  const AispToken *dot;
} Extent;

static bool continues_domain(const AispToken *token, bool arrows) {
  switch (token->kind) {
  case AISP_TOKEN_NAME:
  case AISP_TOKEN_NUMBER:
  case AISP_TOKEN_ATOM:
  case AISP_TOKEN_TAG:
  case AISP_TOKEN_SUPERSCRIPT:
  case AISP_TOKEN_OPEN:
  case AISP_TOKEN_DOT:
    return true;
  case AISP_TOKEN_OPERATOR:
    return aisp_operators[token->op].level >= AISP_LEVEL_RANGE || token->op == AISP_OP_OPTIONAL ||
           token->op == AISP_OP_SUBSCRIPT ||
           (arrows ? token->op == AISP_OP_ARROW : token->op == AISP_OP_BAR);
  default:
    return false;
  }
}

static Extent scan_extent(const AispParser *parser, const AispToken *from, bool arrows) {
  Extent extent = {.stop = from};
  for (; continues_domain(aisp_token_at(parser, extent.stop), arrows);
       extent.stop = aisp_skip(extent.stop))
    if (extent.stop->kind == AISP_TOKEN_DOT && !extent.dot)
      extent.dot = extent.stop;
  return extent;
}

static bool relates(const AispToken *token) {
  return token->kind == AISP_TOKEN_OPERATOR &&
         aisp_operators[token->op].level == AISP_LEVEL_COMPARISON;
}

// Whether the comma brings more variables, as in ∀x∈S,y∈T:P, or the body, as in ∀x∈S,x∈T.
static bool brings_variables(const AispParser *parser, const AispToken *token) {
  while (aisp_token_at(parser, token)->kind == AISP_TOKEN_COMMA &&
         aisp_token_at(parser, token + 1)->kind == AISP_TOKEN_NAME)
    token += 2;
  if (token[-1].kind != AISP_TOKEN_NAME || token >= parser->end)
    return false;
  if (!relates(token))
    return token->op == AISP_OP_COLON;
  const Extent domain = scan_extent(parser, token + 1, false);
  const AispToken *stop = aisp_token_at(parser, domain.stop);
  return stop->op == AISP_OP_COLON || stop->kind == AISP_TOKEN_COMMA ||
         (domain.dot && token->op == AISP_OP_IN);
}

// Types are capitalised or double-struck. The guide's ℋ.id(p) is a body, and not a type.
static bool looks_like_type(const AispParser *parser, const AispToken *token) {
  uint32_t width = 0;
  const uint32_t first = aisp_decode(parser->text + token->span.start, &width);
  return (first >= 'A' && first <= 'Z') || (first >= U'𝔸' && first <= U'𝕐') || first == U'ℕ' ||
         first == U'ℤ' || first == U'ℚ' || first == U'ℝ' || first == U'ℂ' || first == U'𝒫' ||
         first == U'𝔅' || token->kind == AISP_TOKEN_OPEN;
}

// The end of the type after a colon, or NULL when the colon starts the body.
static const AispToken *type_end(const AispParser *parser, const AispToken *binder) {
  const AispToken *from = parser->at + 1;
  const Extent extent = scan_extent(parser, from, true);
  if (extent.stop == from)
    return NULL;
  const AispToken *stop = aisp_token_at(parser, extent.stop);
  if (extent.dot) {
    // In ∀A:A.x>0 and ∀x:f(x)+x.y>0 the dot selects a field.
    const bool variable =
        text_equal(aisp_token_text(parser, from), aisp_token_text(parser, parser->at - 1));
    const bool quantifier = binder->op < AISP_OP_LAMBDA;
    return !quantifier || (looks_like_type(parser, from) && !variable) ? extent.dot : NULL;
  }
  const bool more = stop->kind == AISP_TOKEN_COMMA && brings_variables(parser, stop);
  return stop->op == AISP_OP_COLON || more ? stop : NULL;
}

static const AispToken *domain_end(const AispParser *parser) {
  const Extent extent = scan_extent(parser, parser->at + 1, false);
  const AispToken *stop = aisp_token_at(parser, extent.stop);
  const bool marked = stop->op == AISP_OP_COLON || stop->kind == AISP_TOKEN_COMMA;
  return extent.dot && !marked ? extent.dot : extent.stop;
}

static bool push_names(AispParser *parser) {
  if (aisp_current(parser)->kind != AISP_TOKEN_NAME)
    return false;
  for (;;) {
    aisp_push(parser, aisp_leaf(parser, AISP_NAME, parser->at));
    const AispToken *next = parser->at + (aisp_current(parser)->kind == AISP_TOKEN_COMMA);
    const bool call = aisp_token_at(parser, next + (next < parser->end))->kind == AISP_TOKEN_OPEN;
    if (aisp_token_at(parser, next)->kind != AISP_TOKEN_NAME || call)
      return true;
    parser->at = next;
  }
}

// In brackets a type runs to the next comma, whatever it holds.
static const AispToken *item_end(const AispParser *parser) {
  const AispToken *token = parser->at;
  while (token < parser->end && token->kind != AISP_TOKEN_COMMA)
    token = aisp_skip(token);
  return token;
}

static bool push_binding(AispParser *parser, const AispToken *binder, bool bracketed) {
  const uint32_t start = aisp_current(parser)->span.start;
  const size_t mark = parser->pending.count;
  if (!push_names(parser))
    return false;
  const AispToken *relation = aisp_current(parser);
  const AispToken *end = NULL;
  if (relation->op == AISP_OP_COLON)
    end = bracketed ? item_end(parser) : type_end(parser, binder);
  else if (relates(relation))
    end = bracketed ? item_end(parser) : domain_end(parser);
  if (end) {
    parser->at++;
    if (!aisp_push(parser, aisp_parse_until(parser, end, AISP_LEVEL_JUDGEMENT)))
      return false;
  }
  return aisp_push(parser, aisp_branch(parser, AISP_BINDING, end ? relation : NULL, start, mark));
}

static bool push_bracketed_bindings(AispParser *parser, const AispToken *binder) {
  const AispToken *outer_end = parser->end;
  const AispToken *close = parser->at + parser->at->partner;
  bool parsed = close > parser->at;
  parser->end = close;
  parser->at += parsed;
  while (parsed && parser->at < close) {
    parsed = push_binding(parser, binder, true);
    parser->at += aisp_current(parser)->kind == AISP_TOKEN_COMMA;
  }
  parser->end = outer_end;
  parser->at += parsed;
  return parsed;
}

static bool push_bindings(AispParser *parser, const AispToken *binder) {
  if (parser->at->kind == AISP_TOKEN_OPEN) {
    while (aisp_current(parser)->kind == AISP_TOKEN_OPEN)
      if (!push_bracketed_bindings(parser, binder))
        return false;
    return true;
  }
  while (push_binding(parser, binder, false)) {
    if (aisp_current(parser)->kind != AISP_TOKEN_COMMA || !brings_variables(parser, parser->at))
      return true;
    parser->at++;
  }
  return false;
}

// Takes what stands between the variables and the body. Another binder needs nothing.
static bool take_separator(AispParser *parser, const AispToken *binder) {
  const AispToken *token = aisp_current(parser);
  const bool found = token->kind == AISP_TOKEN_DOT || token->kind == AISP_TOKEN_COMMA ||
                     token->op == AISP_OP_COLON ||
                     (token->op == AISP_OP_IMPLIES && binder->op == AISP_OP_FOR_ALL);
  parser->at += found;
  return found || token->kind == AISP_TOKEN_BINDER;
}

// ∃user(id), ∀account and Σ(a:A)(b:B) have no body.
static bool has_body(const AispParser *parser, const AispToken *binder) {
  const AispToken *token = binder + 1;
  const bool bracketed = token->kind == AISP_TOKEN_OPEN;
  do {
    token = aisp_skip(token);
  } while (bracketed && aisp_token_at(parser, token)->kind == AISP_TOKEN_OPEN);
  token = aisp_token_at(parser, token);
  return token->kind == AISP_TOKEN_DOT || token->kind == AISP_TOKEN_BINDER ||
         token->op == AISP_OP_COLON ||
         (!bracketed &&
          (token->kind == AISP_TOKEN_NAME || token->kind == AISP_TOKEN_COMMA || relates(token)));
}

AispNode *aisp_parse_binder(AispParser *parser) {
  const AispToken *binder = parser->at++;
  const size_t mark = parser->pending.count;
  if (!has_body(parser, binder)) {
    return aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_APPLICATION))
               ? aisp_branch(parser, AISP_PREFIX, binder, binder->span.start, mark)
               : NULL;
  }
  if (!push_bindings(parser, binder) || !take_separator(parser, binder) ||
      !aisp_push(parser, aisp_parse_expression(parser, AISP_LEVEL_DEFINITION)))
    return NULL;
  return aisp_branch(parser, AISP_BINDER, binder, binder->span.start, mark);
}
