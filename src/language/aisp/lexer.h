// Splits AISP text into tokens, and counts what the densities need on the way.
#pragma once

#include "language/aisp/glyph.h"
#include "language/aisp/tree.h"

typedef enum {
  AISP_TOKEN_END,
  AISP_TOKEN_UNKNOWN,
  AISP_TOKEN_COMMENT, // ;; …
  AISP_TOKEN_FOREIGN_COMMENT,
  AISP_TOKEN_BANNER,
  AISP_TOKEN_HEADER,
  AISP_TOKEN_TAG, // ⟦Ω:Name⟧
  AISP_TOKEN_NAME,
  AISP_TOKEN_NUMBER,
  AISP_TOKEN_ATOM, // starts with a digit and is no number: 90d, 1.0.0
  AISP_TOKEN_STRING,
  AISP_TOKEN_OPERATOR,
  AISP_TOKEN_BINDER,
  AISP_TOKEN_SUPERSCRIPT,
  AISP_TOKEN_OPEN,
  AISP_TOKEN_CLOSE,
  AISP_TOKEN_FENCE,
  AISP_TOKEN_COMMA,
  AISP_TOKEN_SEMICOLON,
  AISP_TOKEN_DOT,
  AISP_TOKEN_RULE_BAR, // to the end of its line, label included
  AISP_TOKEN_QED,
} AispTokenKind;

// What separates a token from the one before it, in rising order.
typedef enum {
  AISP_GAP_NONE,
  AISP_GAP_SPACE,
  AISP_GAP_WIDE,
  AISP_GAP_LINE,
  AISP_GAP_PARAGRAPH, // a blank line, or a line that holds only a comment
} AispGap;

typedef struct {
  AispSpan span;
  AispTokenKind kind;
  AispOperator op;
  AispBracket bracket;
  AispGap gap;
  uint32_t partner; // for the parser: how many tokens ahead an opening bracket closes, or 0
  bool lookalike;   // holds a character that passes for another
} AispToken;

typedef struct {
  const char *text;
  uint32_t position;
  uint32_t end;
  uint32_t line_start;
  uint32_t quoteless_until; // no string can close before this offset
  AispGap gap;              // carried over comments
  bool header_expected;
  bool after_title;
  bool tag_on_line;
  AispTally tally;
} AispLexer;

// A lexer over `span` of `source`, which must be valid UTF-8.
AispLexer aisp_lexer(Text source, AispSpan span);

// Reads the next token, comments included. The time for all tokens is linear in the text.
void aisp_next_token(AispLexer *lexer, AispToken *token);

static inline bool aisp_is_comment(const AispToken *token) {
  return token->kind >= AISP_TOKEN_COMMENT && token->kind <= AISP_TOKEN_BANNER;
}

// Whether `line` starts like the header of a document: 𝔸5… or 𝔸:5…
bool aisp_looks_like_header(Text line);
