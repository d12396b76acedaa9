// Splits AISP text into tokens.
#include "language/aisp/lexer.h"

enum {
  LONGEST_TAG = 200,          // bytes from ⟦ to ⟧
  LONGEST_SINGLE_QUOTED = 80, // beyond this, ' is taken for an apostrophe
  TAG_BRACKETS = 2,
};

typedef struct {
  const char *spelling;
  AispOperator op;
} Digraph;

// Longer spellings come before their prefixes.
static const Digraph digraphs[] = {
    {"<=>", AISP_OP_IFF},        {"<->", AISP_OP_IFF},     {"<=", AISP_OP_AT_MOST},
    {">=", AISP_OP_AT_LEAST},    {"=>", AISP_OP_IMPLIES},  {"==", AISP_OP_EQUAL},
    {"->", AISP_OP_ARROW},       {"-=", AISP_OP_DECREASE}, {"+=", AISP_OP_INCREASE},
    {"++", AISP_OP_CONCATENATE}, {":=", AISP_OP_ASSIGN},   {"!=", AISP_OP_NOT_EQUAL},
    {"&&", AISP_OP_AND},         {"..", AISP_OP_RANGE},
};

static bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

static bool is_lower(char byte) {
  return byte >= 'a' && byte <= 'z';
}

static bool is_ascii_letter(char byte) {
  return is_lower(byte) || (byte >= 'A' && byte <= 'Z');
}

static bool is_ascii_word(char byte) {
  return is_ascii_letter(byte) || is_digit(byte) || byte == '_';
}

static bool is_ascii(char byte) {
  return (unsigned char)byte < 0x80;
}

static bool is_blank(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\r';
}

// The byte `ahead` of the position. The text reads as if line ends followed it.
static char peek(const AispLexer *lexer, uint32_t ahead) {
  if (lexer->position + ahead >= lexer->end)
    return '\n';
  return lexer->text[lexer->position + ahead];
}

static inline bool stands_at(const AispLexer *lexer, uint32_t offset, const char *word) {
  const size_t length = strlen(word);
  return offset + length <= lexer->end && memcmp(lexer->text + offset, word, length) == 0;
}

static inline bool accept(AispLexer *lexer, const char *word) {
  const bool found = stands_at(lexer, lexer->position, word);
  lexer->position += found ? (uint32_t)strlen(word) : 0;
  return found;
}

static AispGlyphRole role_at(const AispLexer *lexer, uint32_t offset, uint32_t *width) {
  if (offset >= lexer->end)
    return AISP_GLYPH_UNKNOWN;
  return aisp_glyph(aisp_decode(lexer->text + offset, width)).role;
}

static uint32_t line_end(const AispLexer *lexer, uint32_t offset) {
  const char *found = memchr(lexer->text + offset, '\n', lexer->end - offset);
  return found ? (uint32_t)(found - lexer->text) : lexer->end;
}

static uint32_t after_blanks(const AispLexer *lexer, uint32_t offset) {
  while (offset < lexer->end && is_blank(lexer->text[offset]))
    offset++;
  return offset;
}

static uint32_t before_blanks(const AispLexer *lexer, uint32_t offset) {
  while (offset > lexer->position && is_blank(lexer->text[offset - 1]))
    offset--;
  return offset;
}

static AispTokenKind take_line(AispLexer *lexer, AispTokenKind kind) {
  lexer->position = before_blanks(lexer, line_end(lexer, lexer->position));
  return kind;
}

static void skip_space(AispLexer *lexer) {
  while (lexer->position < lexer->end) {
    const char byte = lexer->text[lexer->position];
    if (byte == '\n') {
      lexer->gap = lexer->gap >= AISP_GAP_LINE ? AISP_GAP_PARAGRAPH : AISP_GAP_LINE;
      lexer->line_start = lexer->position + 1;
      lexer->tag_on_line = false;
    } else if (!is_blank(byte)) {
      return;
    } else if (lexer->gap < AISP_GAP_WIDE) {
      lexer->gap = lexer->gap == AISP_GAP_NONE ? AISP_GAP_SPACE : AISP_GAP_WIDE;
    }
    lexer->position++;
  }
}

static bool is_cyrillic(uint32_t code_point) {
  return code_point >= U'Ѐ' && code_point <= U'ӿ';
}

// Takes the rest of a name. A λ ends it, except as a subscript.
static void scan_name(AispLexer *lexer, AispToken *token) {
  bool latin = false;
  bool cyrillic = false;
  while (lexer->position < lexer->end) {
    const char *at = lexer->text + lexer->position;
    const bool subscripted = lexer->position > token->span.start && at[-1] == '_';
    if (is_ascii_word(*at) || *at == '\'' || (*at == '*' && subscripted)) {
      latin |= is_ascii_letter(*at);
      lexer->position++;
      continue;
    }
    if (is_ascii(*at)) {
      // The underscore of id_{…} is an operator.
      lexer->position -= *at == '{' && subscripted && lexer->position > token->span.start + 1;
      break;
    }
    uint32_t width = 0;
    const uint32_t code_point = aisp_decode(at, &width);
    const AispGlyph glyph = aisp_glyph(code_point);
    if (glyph.role != AISP_GLYPH_LETTER && code_point != U'′' &&
        !(subscripted && code_point == U'λ'))
      break;
    lexer->tally.scored[glyph.score]++;
    cyrillic |= is_cyrillic(code_point);
    token->lookalike |= glyph.lookalike;
    lexer->position += width;
  }
  token->lookalike |= latin && cyrillic;
}

static void scan_digits(AispLexer *lexer) {
  while (is_digit(peek(lexer, 0)))
    lexer->position++;
}

static AispTokenKind scan_number(AispLexer *lexer) {
  unsigned points = 0;
  scan_digits(lexer);
  while (peek(lexer, 0) == '.' && is_digit(peek(lexer, 1))) {
    lexer->position++;
    points++;
    scan_digits(lexer);
  }
  const uint32_t sign = peek(lexer, 1) == '-' || peek(lexer, 1) == '+';
  if ((peek(lexer, 0) == 'e' || peek(lexer, 0) == 'E') && is_digit(peek(lexer, 1 + sign))) {
    lexer->position += 1 + sign;
    scan_digits(lexer);
  }
  const uint32_t number_end = lexer->position;
  while (is_ascii_word(peek(lexer, 0)))
    lexer->position++;
  return points <= 1 && lexer->position == number_end ? AISP_TOKEN_NUMBER : AISP_TOKEN_ATOM;
}

// A string may span lines, but never the line that opens the next block: a quote in a cut-off log
// line must not swallow the rest of the document.
static AispTokenKind scan_string(AispLexer *lexer, const char *closer) {
  if (lexer->position < lexer->quoteless_until)
    return AISP_TOKEN_UNKNOWN;
  uint32_t at = lexer->position;
  for (; at < lexer->end; at++) {
    const char byte = lexer->text[at];
    if (byte == closer[0] && stands_at(lexer, at, closer)) {
      lexer->position = at + (uint32_t)strlen(closer);
      return AISP_TOKEN_STRING;
    }
    if (byte == '\n' && stands_at(lexer, at + 1, "⟦"))
      break;
    at += byte == '\\' && at + 1 < lexer->end && lexer->text[at + 1] != '\n';
  }
  lexer->quoteless_until = at;
  return AISP_TOKEN_UNKNOWN;
}

static AispTokenKind scan_quoted(AispLexer *lexer, uint32_t quote) {
  if (quote != '\'')
    return scan_string(lexer, quote == '"' ? "\"" : "”");
  for (uint32_t ahead = 0; ahead < LONGEST_SINGLE_QUOTED && peek(lexer, ahead) != '\n'; ahead++) {
    if (peek(lexer, ahead) == '\'') {
      lexer->position += ahead + 1;
      return AISP_TOKEN_STRING;
    }
  }
  return AISP_TOKEN_UNKNOWN;
}

static AispTokenKind scan_tag(AispLexer *lexer) {
  for (uint32_t ahead = 0; ahead < LONGEST_TAG && peek(lexer, ahead) != '\n'; ahead++) {
    const uint32_t at = lexer->position + ahead;
    if (is_ascii(lexer->text[at]))
      continue;
    if (stands_at(lexer, at, "⟦"))
      break;
    if (stands_at(lexer, at, "⟧")) {
      lexer->position = at + (uint32_t)strlen("⟧");
      lexer->tally.alphabet += TAG_BRACKETS;
      lexer->tally.tokens += TAG_BRACKETS;
      lexer->tag_on_line = true;
      return AISP_TOKEN_TAG;
    }
  }
  return AISP_TOKEN_UNKNOWN;
}

// A drawn line is a rule bar when a conclusion stands right under it, and otherwise decoration.
static AispTokenKind scan_drawn_line(AispLexer *lexer) {
  const uint32_t next = after_blanks(lexer, line_end(lexer, lexer->position) + 1);
  bool concludes = next < lexer->end && !lexer->after_title;
  for (const char *const *other = (const char *const[]){"\n", "}", ";;", "//", "⦗", "⟦", NULL};
       *other && concludes; other++)
    concludes = !stands_at(lexer, next, *other);
  take_line(lexer, AISP_TOKEN_BANNER);
  return concludes ? AISP_TOKEN_RULE_BAR : AISP_TOKEN_BANNER;
}

// In a block on one line, the # or // of a log line must not hide the closing brace.
static AispTokenKind scan_foreign_comment(AispLexer *lexer) {
  const uint32_t end = before_blanks(lexer, line_end(lexer, lexer->position));
  if (lexer->tag_on_line && lexer->text[end - 1] == '}') {
    lexer->position = end - 1;
    return AISP_TOKEN_UNKNOWN;
  }
  lexer->position = end;
  return AISP_TOKEN_FOREIGN_COMMENT;
}

static AispTokenKind scan_header(AispLexer *lexer) {
  while (peek(lexer, 0) != '\n' && peek(lexer, 0) != ';') {
    const uint32_t at = lexer->position;
    if (is_blank(lexer->text[at]) || !is_ascii(lexer->text[at])) {
      if (stands_at(lexer, at, "⟦") || stands_at(lexer, at, " γ") || stands_at(lexer, at, " #") ||
          stands_at(lexer, at, " //"))
        break;
    }
    lexer->position++;
  }
  while (is_blank(lexer->text[lexer->position - 1]))
    lexer->position--;
  return AISP_TOKEN_HEADER;
}

bool aisp_looks_like_header(Text line) {
  const size_t mark = strlen("𝔸");
  if (line.size <= mark + 1 || memcmp(line.data, "𝔸", mark) != 0)
    return false;
  return is_digit(line.data[mark]) || (line.data[mark] == ':' && is_digit(line.data[mark + 1]));
}

static bool at_header(const AispLexer *lexer) {
  const uint32_t at = lexer->position;
  if (lexer->gap < AISP_GAP_LINE || !stands_at(lexer, at, "𝔸"))
    return false;
  if (lexer->header_expected)
    return !stands_at(lexer, at, "𝔸≜");
  return aisp_looks_like_header((Text){lexer->text + at, lexer->end - at});
}

// Πx:A.B and Σ(x:A) bind a variable; Σ_512 and Σ(xs) are names.
static bool binds_variable(const AispLexer *lexer) {
  uint32_t at = lexer->position;
  uint32_t width = 0;
  if (peek(lexer, 0) == '(') {
    for (at++; role_at(lexer, at, &width) == AISP_GLYPH_LETTER;)
      at += width;
    return at > lexer->position + 1 && stands_at(lexer, at, ":");
  }
  return is_lower(peek(lexer, 0)) && (peek(lexer, 1) == ':' || stands_at(lexer, at + 1, "∈"));
}

static AispTokenKind scan_letter(AispLexer *lexer, AispToken *token, uint32_t letter) {
  if (letter == U'Σ' || letter == U'Π') {
    lexer->tally.alphabet++;
    if (binds_variable(lexer)) {
      token->op = letter == U'Σ' ? AISP_OP_SIGMA : AISP_OP_PI;
      return AISP_TOKEN_BINDER;
    }
  }
  if (letter == U'Δ' && accept(lexer, "⊗λ")) {
    lexer->tally.scored[AISP_SCORE_LAMBDA]++;
    return AISP_TOKEN_NAME;
  }
  lexer->position = token->span.start;
  scan_name(lexer, token);
  return AISP_TOKEN_NAME;
}

static bool at_subscript(const AispLexer *lexer) {
  uint32_t width = 0;
  return peek(lexer, 0) == '_' && role_at(lexer, lexer->position + 1, &width) == AISP_GLYPH_LETTER;
}

// Finishes a token whose first character, which has `glyph`, is already taken.
static AispTokenKind scan_glyph(AispLexer *lexer, AispToken *token, uint32_t first,
                                AispGlyph glyph) {
  uint32_t width = 0;
  switch ((AispGlyphRole)glyph.role) {
  case AISP_GLYPH_LETTER:
    return scan_letter(lexer, token, first);
  case AISP_GLYPH_FRACTION:
    return AISP_TOKEN_NUMBER;
  case AISP_GLYPH_SUPERSCRIPT:
    while (role_at(lexer, lexer->position, &width) == AISP_GLYPH_SUPERSCRIPT)
      lexer->position += width;
    return AISP_TOKEN_SUPERSCRIPT;
  case AISP_GLYPH_CONSTANT:
    if (first == U'◊')
      (void)(accept(lexer, "⁺⁺") || accept(lexer, "⁺") || accept(lexer, "⁻"));
    else if (at_subscript(lexer))
      scan_name(lexer, token);
    return AISP_TOKEN_NAME;
  case AISP_GLYPH_OPERATOR:
    if (glyph.op == AISP_OP_RELATION && at_subscript(lexer))
      scan_name(lexer, token);
    return AISP_TOKEN_OPERATOR;
  case AISP_GLYPH_BINDER:
    if (glyph.op == AISP_OP_LAMBDA && at_subscript(lexer)) {
      token->op = AISP_OP_NONE;
      scan_name(lexer, token);
      return AISP_TOKEN_NAME;
    }
    if (glyph.op == AISP_OP_EXISTS && accept(lexer, "!"))
      token->op = AISP_OP_EXISTS_UNIQUE;
    return AISP_TOKEN_BINDER;
  case AISP_GLYPH_OPEN:
    return AISP_TOKEN_OPEN;
  case AISP_GLYPH_CLOSE:
    return AISP_TOKEN_CLOSE;
  case AISP_GLYPH_FENCE:
    if (!accept(lexer, "*"))
      return AISP_TOKEN_FENCE;
    scan_name(lexer, token);
    return AISP_TOKEN_NAME;
  case AISP_GLYPH_TAG:
    return scan_tag(lexer);
  case AISP_GLYPH_QUOTE:
    return scan_quoted(lexer, first);
  case AISP_GLYPH_LINE:
    return token->gap >= AISP_GAP_LINE ? scan_drawn_line(lexer) : AISP_TOKEN_UNKNOWN;
  case AISP_GLYPH_TITLE:
    return token->gap >= AISP_GAP_LINE && !lexer->tag_on_line ? take_line(lexer, AISP_TOKEN_BANNER)
                                                              : AISP_TOKEN_UNKNOWN;
  case AISP_GLYPH_QED:
    return AISP_TOKEN_QED;
  default:
    return AISP_TOKEN_UNKNOWN;
  }
}

static AispTokenKind scan_character(AispLexer *lexer, AispToken *token) {
  uint32_t width = 0;
  const uint32_t first = aisp_decode(lexer->text + lexer->position, &width);
  const AispGlyph glyph = aisp_glyph(first);
  lexer->position += width;
  if (glyph.role == AISP_GLYPH_SPACE)
    return AISP_TOKEN_END;
  lexer->tally.alphabet += glyph.alphabet;
  lexer->tally.scored[glyph.score]++;
  token->op = glyph.op;
  token->bracket = glyph.bracket;
  token->lookalike = glyph.lookalike;
  return scan_glyph(lexer, token, first, glyph);
}

static AispTokenKind scan_digraph(AispLexer *lexer, AispToken *token) {
  const char first = peek(lexer, 0);
  const char second = peek(lexer, 1);
  for (size_t i = 0; !is_ascii_word(second) && i < COUNT_OF(digraphs); i++) {
    if (digraphs[i].spelling[0] == first && accept(lexer, digraphs[i].spelling)) {
      token->op = digraphs[i].op;
      return AISP_TOKEN_OPERATOR;
    }
  }
  return accept(lexer, ".") ? AISP_TOKEN_DOT : scan_character(lexer, token);
}

static AispTokenKind scan_ascii_mark(AispLexer *lexer, AispToken *token) {
  const bool spaced = token->gap != AISP_GAP_NONE;
  const bool starts_line = token->gap >= AISP_GAP_LINE;
  switch (peek(lexer, 0)) {
  case ',':
    lexer->position++;
    return AISP_TOKEN_COMMA;
  case ';':
    if (peek(lexer, 1) == ';')
      return take_line(lexer, AISP_TOKEN_COMMENT);
    lexer->position++;
    return AISP_TOKEN_SEMICOLON;
  case '#':
    return starts_line || (spaced && peek(lexer, 1) == ' ') ? scan_foreign_comment(lexer)
                                                            : scan_character(lexer, token);
  case '/':
    return spaced && peek(lexer, 1) == '/' ? scan_foreign_comment(lexer)
                                           : scan_character(lexer, token);
  case '|':
    // Unspaced, || is two bars, as in ||x||.
    if (spaced && peek(lexer, 2) == ' ' && accept(lexer, "||")) {
      token->op = AISP_OP_OR;
      return AISP_TOKEN_OPERATOR;
    }
    return scan_character(lexer, token);
  case '-':
    return starts_line && stands_at(lexer, lexer->position, "---") ? scan_drawn_line(lexer)
                                                                   : scan_digraph(lexer, token);
  case '<':
  case '>':
  case '=':
  case '+':
  case ':':
  case '!':
  case '&':
  case '.':
    return scan_digraph(lexer, token);
  default:
    return scan_character(lexer, token);
  }
}

// Gives AISP_TOKEN_END for a character that is only space.
static AispTokenKind scan(AispLexer *lexer, AispToken *token) {
  const char first = lexer->text[lexer->position];
  if (first == '_' && peek(lexer, 1) == '{' && token->gap == AISP_GAP_NONE) {
    lexer->position++;
    token->op = AISP_OP_SUBSCRIPT;
    return AISP_TOKEN_OPERATOR;
  }
  if (is_digit(first))
    return scan_number(lexer);
  if (is_ascii_word(first)) {
    if (token->gap == AISP_GAP_SPACE && stands_at(lexer, lexer->position, "mod ")) {
      accept(lexer, "mod");
      token->op = AISP_OP_MODULO;
      return AISP_TOKEN_OPERATOR;
    }
    scan_name(lexer, token);
    return AISP_TOKEN_NAME;
  }
  if (is_ascii(first))
    return scan_ascii_mark(lexer, token);
  return at_header(lexer) ? scan_header(lexer) : scan_character(lexer, token);
}

AispLexer aisp_lexer(Text source, AispSpan span) {
  return (AispLexer){.text = source.data,
                     .position = span.start,
                     .end = span.end,
                     .line_start = span.start,
                     .gap = AISP_GAP_PARAGRAPH,
                     .header_expected = true};
}

void aisp_next_token(AispLexer *lexer, AispToken *token) {
  for (;;) {
    skip_space(lexer);
    *token = (AispToken){.span = {lexer->position, lexer->position}, .gap = lexer->gap};
    if (lexer->position >= lexer->end)
      return;
    token->kind = scan(lexer, token);
    if (token->kind != AISP_TOKEN_END)
      break;
    lexer->gap = lexer->gap == AISP_GAP_NONE ? AISP_GAP_SPACE : lexer->gap;
  }
  token->span.end = lexer->position;
  lexer->after_title = token->kind == AISP_TOKEN_BANNER && stands_at(lexer, token->span.start, "⦗");
  if (!aisp_is_comment(token)) {
    lexer->gap = AISP_GAP_NONE;
    lexer->header_expected = false;
    lexer->tally.tokens++;
  }
}
