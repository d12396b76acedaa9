// A cursor over the text of a grammar.
#include "language/grammar/scanner.h"

#include "language/grammar/unicode.h"

#include <ctype.h>
#include <string.h>

int scan_byte(Scanner *scanner) {
  const int byte = scan_peek(scanner);
  scanner->at += byte != SCAN_END;
  return byte;
}

int32_t scan_character(Scanner *scanner) {
  if (scan_peek(scanner) == SCAN_END) {
    return SCAN_END;
  }
  return (int32_t)next_code_point(scanner->text, &scanner->at);
}

bool scan_sees(const Scanner *scanner, const char *literal) {
  for (size_t i = 0; literal[i] != '\0'; i++) {
    if (scan_ahead(scanner, i) != (unsigned char)literal[i]) {
      return false;
    }
  }
  return true;
}

bool scan_literal(Scanner *scanner, const char *literal) {
  if (!scan_sees(scanner, literal)) {
    return false;
  }
  scanner->at += strlen(literal);
  return true;
}

bool scan_until(Scanner *scanner, const char *delimiter, Text *before) {
  Scanner probe = *scanner;
  while (!scan_sees(&probe, delimiter)) {
    if (scan_byte(&probe) == SCAN_END) {
      return false;
    }
  }
  if (before) {
    *before = scan_since(&probe, scanner->at);
  }
  scanner->at = probe.at + strlen(delimiter);
  return true;
}

Text scan_while(Scanner *scanner, int (*accepts)(int)) {
  const size_t start = scanner->at;
  while (scan_peek(scanner) != SCAN_END && accepts(scan_peek(scanner))) {
    scanner->at++;
  }
  return scan_since(scanner, start);
}

void scan_line(Scanner *scanner) {
  if (!scan_until(scanner, "\n", NULL)) {
    scan_rest(scanner);
  }
}

Text scan_rest(Scanner *scanner) {
  const size_t start = scanner->at;
  scanner->at = scanner->text.size;
  return scan_since(scanner, start);
}

Text scan_since(const Scanner *scanner, size_t start) {
  return text_slice(scanner->text, start, scanner->at);
}

// The value of a digit, or HEXADECIMAL, which is a digit in no base, for anything else.
static unsigned digit_value(int byte) {
  if (!isxdigit(byte)) {
    return HEXADECIMAL;
  }
  return (unsigned)(isdigit(byte) ? byte - '0' : tolower(byte) - 'a' + DECIMAL);
}

bool scan_digits(Scanner *scanner, unsigned base, size_t count, uint64_t *number) {
  uint64_t value = 0;
  for (size_t i = 0; i < count; i++) {
    const unsigned digit = digit_value(scan_ahead(scanner, i));
    if (digit >= base || value > (UINT64_MAX - digit) / base) {
      return false;
    }
    value = value * base + digit;
  }
  scanner->at += count;
  *number = value;
  return true;
}

bool scan_number(Scanner *scanner, unsigned base, uint64_t *number) {
  size_t count = 0;
  while (digit_value(scan_ahead(scanner, count)) < base) {
    count++;
  }
  return count > 0 && scan_digits(scanner, base, count, number);
}

bool scan_unicode_escape(Scanner *scanner, uint32_t *code_point) {
  enum {
    UNIT_DIGITS = 4,
    HIGH = 0xD800,
    LOW = 0xDC00,
    SPAN = 0x400,
    FIRST_PAIRED = 0x10000
  };
  Scanner probe = *scanner;
  uint64_t value = 0;
  const bool found = scan_literal(&probe, "{")
                         ? scan_number(&probe, HEXADECIMAL, &value) && scan_literal(&probe, "}")
                         : scan_digits(&probe, HEXADECIMAL, UNIT_DIGITS, &value);
  if (!found || value > LAST_CODE_POINT) {
    return false;
  }
  *scanner = probe;
  uint64_t low = 0;
  if (value - HIGH < SPAN && scan_literal(&probe, "\\u") &&
      scan_digits(&probe, HEXADECIMAL, UNIT_DIGITS, &low) && low - LOW < SPAN) {
    value = FIRST_PAIRED + (value - HIGH) * SPAN + (low - LOW);
    *scanner = probe;
  }
  *code_point = (uint32_t)value;
  return true;
}
