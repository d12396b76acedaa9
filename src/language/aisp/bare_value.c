// Slugs, paths, dates and addresses that stand unquoted as the whole value of a definition.
#include "language/aisp/parser.h"

typedef struct {
  unsigned joints; // - / and @, and dots before digits
  unsigned dashes;
  bool has_word; // more than numbers and single letters
  bool has_plus;
  bool has_colon;
} Shape;

static bool add_to_shape(const AispParser *parser, const AispToken *token, Shape *shape) {
  const Text text = aisp_token_text(parser, token);
  const char first = text.data[0];
  switch (token->kind) {
  case AISP_TOKEN_NAME:
    shape->has_word |= text.size > 1;
    return (unsigned char)first < 0x80;
  case AISP_TOKEN_ATOM:
    shape->has_word = true;
    // fall through
  case AISP_TOKEN_NUMBER:
    shape->joints += token > parser->at && token[-1].kind == AISP_TOKEN_DOT;
    return true;
  case AISP_TOKEN_DOT:
    return true;
  case AISP_TOKEN_OPERATOR:
  case AISP_TOKEN_UNKNOWN:
    shape->joints += first == '-' || first == '/' || first == '@';
    shape->dashes += first == '-';
    shape->has_plus |= first == '+';
    shape->has_colon |= first == ':';
    return token->op == AISP_OP_RANGE ||
           (text.size == 1 && (first == '-' || first == '/' || first == '@' || first == '+' ||
                               first == ':' || first == '~'));
  default:
    return false;
  }
}

static bool ends_value(const AispToken *token) {
  return token->kind == AISP_TOKEN_END || token->kind == AISP_TOKEN_COMMA ||
         token->kind == AISP_TOKEN_SEMICOLON ||
         (token->gap >= AISP_GAP_LINE && token->kind != AISP_TOKEN_OPERATOR);
}

// -20, n-1, 1/2 and a/b+c are arithmetic. 2026-01-09 is a date, and a time may carry an offset.
static bool is_bare(Shape shape) {
  const bool date = shape.dashes >= 2;
  return shape.joints > 0 && (shape.has_word || date) && (!shape.has_plus || shape.has_colon);
}

AispNode *aisp_parse_bare_value(AispParser *parser) {
  const AispToken *token = parser->at;
  Shape shape = {};
  while (token < parser->end && (token == parser->at || token->gap == AISP_GAP_NONE) &&
         add_to_shape(parser, token, &shape))
    token++;
  if (token - parser->at < 2 || !ends_value(aisp_token_at(parser, token)) || !is_bare(shape) ||
      parser->at->op == AISP_OP_MINUS)
    return NULL;
  // A field, as in {kind:turn-based}, is no address or time.
  const bool field = parser->at->kind == AISP_TOKEN_NAME && parser->at[1].op == AISP_OP_COLON &&
                     parser->at[-1].kind != AISP_TOKEN_OPERATOR &&
                     aisp_token_at(parser, parser->at + 2)->op != AISP_OP_DIVIDE;
  return field ? NULL : aisp_leaf(parser, AISP_ATOM, token - 1);
}
