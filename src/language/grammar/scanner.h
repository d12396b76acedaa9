// A cursor over the text of a grammar. Each scan_ function that fails leaves the cursor in place.
#pragma once

#include "support/base/text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum {
  SCAN_END = -1,
  BINARY = 2,
  OCTAL = 8,
  DECIMAL = 10,
  HEXADECIMAL = 16
};

typedef struct {
  Text text;
  size_t at;
} Scanner;

static inline Scanner scanner_over(Text text) {
  return (Scanner){.text = text};
}

// The byte that lies `ahead` of the cursor, or SCAN_END.
static inline int scan_ahead(const Scanner *scanner, size_t ahead) {
  const size_t at = scanner->at + ahead;
  return at < scanner->text.size ? (unsigned char)scanner->text.data[at] : SCAN_END;
}

static inline int scan_peek(const Scanner *scanner) {
  return scan_ahead(scanner, 0);
}

// Takes one byte, or returns SCAN_END.
int scan_byte(Scanner *scanner);

// Takes one character of valid UTF-8, or returns SCAN_END.
int32_t scan_character(Scanner *scanner);

// Whether `literal` comes next. scan_literal also takes it.
bool scan_sees(const Scanner *scanner, const char *literal);
bool scan_literal(Scanner *scanner, const char *literal);

// Takes everything through the next `delimiter`. `before`, if not NULL, gets what precedes it.
bool scan_until(Scanner *scanner, const char *delimiter, Text *before);

// Takes bytes for as long as `accepts`, a function like those of <ctype.h>, does.
Text scan_while(Scanner *scanner, int (*accepts)(int));

// Takes the rest of the line, with its line break.
void scan_line(Scanner *scanner);

Text scan_rest(Scanner *scanner);

// What has been taken since the cursor stood at `start`.
Text scan_since(const Scanner *scanner, size_t start);

// Takes as many digits as there are. Fails on none, or on a number that does not fit.
bool scan_number(Scanner *scanner, unsigned base, uint64_t *number);

// Takes exactly `count` digits.
bool scan_digits(Scanner *scanner, unsigned base, size_t count, uint64_t *number);

// Takes what follows a \u: four hexadecimal digits, a surrogate pair, or a code point in braces.
bool scan_unicode_escape(Scanner *scanner, uint32_t *code_point);
