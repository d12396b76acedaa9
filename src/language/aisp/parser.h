// What the parts of the parser share. Private to this folder.
//
// A block's tokens are read first and their brackets paired, so a look ahead steps over a whole
// group at once and the parser never backs up. A function that cannot parse returns NULL with
// `at` on the token that stopped it, and the statement becomes opaque.
#pragma once

#include "language/aisp/lexer.h"
#include "support/base/vec.h"

typedef struct {
  Arena *arena;
  const char *text;
  Diagnostics *diagnostics;
  const AispToken *first; // of the statement
  const AispToken *at;
  const AispToken *end;       // of the statement, or of the brackets being parsed
  const AispToken *bare_list; // the bracket whose items may be bare values
  bool in_bars;               // a | closes, and is no operator
  bool too_deep;
  unsigned depth;
  VEC(const AispNode *) pending; // children of the nodes under construction
  VEC(AispStatement) statements; // of the block under construction
} AispParser;

static inline const AispToken *aisp_token_at(const AispParser *parser, const AispToken *token) {
  static const AispToken end = {.kind = AISP_TOKEN_END};
  return token < parser->end ? token : &end;
}

static inline const AispToken *aisp_current(const AispParser *parser) {
  return aisp_token_at(parser, parser->at);
}

static inline Text aisp_token_text(const AispParser *parser, const AispToken *token) {
  return (Text){parser->text + token->span.start, token->span.end - token->span.start};
}

static inline bool aisp_is_word(const AispParser *parser, const AispToken *token,
                                const char *word) {
  return token->kind == AISP_TOKEN_NAME && text_is(aisp_token_text(parser, token), word);
}

// The token after this one, or after the group that it opens.
static inline const AispToken *aisp_skip(const AispToken *token) {
  return token + token->partner + 1;
}

void aisp_report_nesting(Diagnostics *diagnostics, AispSpan span);

// node.c. A node takes the children pushed since `mark`, and spans from `start` to the last token
// taken. Pushing NULL, or making too tall a node, fails.
bool aisp_push(AispParser *parser, const AispNode *child);
AispNode *aisp_leaf(AispParser *parser, AispKind kind, const AispToken *last);
AispNode *aisp_branch(AispParser *parser, AispKind kind, const AispToken *head, uint32_t start,
                      size_t mark);

// expression.c
AispNode *aisp_parse_expression(AispParser *parser, AispLevel level);
AispNode *aisp_parse_until(AispParser *parser, const AispToken *end, AispLevel level);

// operand.c
AispNode *aisp_parse_operand(AispParser *parser, AispLevel level);
bool aisp_is_continuing_keyword(const AispParser *parser, const AispToken *token);

// bracket.c. Both stand on an opening bracket.
bool aisp_push_items(AispParser *parser);
AispNode *aisp_parse_brackets(AispParser *parser);

// binder.c
AispNode *aisp_parse_binder(AispParser *parser);

// bare_value.c. Gives NULL, and takes nothing, when no bare value stands here.
AispNode *aisp_parse_bare_value(AispParser *parser);

// statement.c. Fills in the block's statements from its tokens.
void aisp_parse_statements(AispParser *parser, const AispToken *tokens, size_t count,
                           AispBlock *block);
