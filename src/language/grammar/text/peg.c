// How a parsing expression grammar is spelt: as in Ford's paper of 2004, with [^negated] classes,
// \x and \u escapes, and = or ← for the arrow.
#include "language/grammar/text/notation.h"
#include "language/grammar/unicode.h"

#include <ctype.h>
#include <string.h>

static void skip_space(Scanner *scanner) {
  scan_while(scanner, isspace);
  while (scan_sees(scanner, "#")) {
    scan_line(scanner);
    scan_while(scanner, isspace);
  }
}

static bool starts_name(int byte) {
  return isalpha(byte) || byte == '_';
}

static int continues_name(int byte) {
  return isalnum(byte) || byte == '_' || byte == '-';
}

static bool scan_head(Scanner *scanner, RuleHead *head) {
  if (!starts_name(scan_peek(scanner))) {
    return false;
  }
  head->name = scan_while(scanner, continues_name);
  skip_space(scanner);
  return scan_literal(scanner, "<-") || scan_literal(scanner, "←") || scan_literal(scanner, "=");
}

static int32_t scan_escape(Scanner *scanner) {
  static const char LETTERS[] = "nrtfv";
  static const char MEANINGS[] = "\n\r\t\f\v";
  uint64_t value = 0;
  for (size_t digits = 3; digits > 0; digits--) {
    if (scan_digits(scanner, OCTAL, digits, &value)) {
      return (int32_t)value;
    }
  }
  if (scan_literal(scanner, "x")) {
    return scan_digits(scanner, HEXADECIMAL, 2, &value) ? (int32_t)value : SCAN_END;
  }
  if (scan_literal(scanner, "u")) {
    uint32_t code_point = 0;
    return scan_unicode_escape(scanner, &code_point) ? (int32_t)code_point : SCAN_END;
  }
  const int next = scan_peek(scanner);
  const char *letter = isalpha(next) ? strchr(LETTERS, next) : NULL;
  if (!letter && !ispunct(next)) {
    return SCAN_END;
  }
  scan_byte(scanner);
  return letter ? MEANINGS[letter - LETTERS] : next;
}

static int32_t scan_escaped_character(Scanner *scanner) {
  return scan_literal(scanner, "\\") ? scan_escape(scanner) : scan_character(scanner);
}

static const Expression *read_primary(RuleReader *reader) {
  Scanner *scanner = &reader->scanner;
  const Place place = reader_place(reader);
  if (starts_name(scan_peek(scanner))) {
    return expression_rule(reader->rules, scan_while(scanner, continues_name), place);
  }
  if (scan_sees(scanner, "\"") || scan_sees(scanner, "'")) {
    return reader_string(reader, scan_escaped_character, false);
  }
  if (scan_literal(scanner, "(")) {
    return reader_group(reader, ")");
  }
  if (scan_literal(scanner, "[")) {
    return reader_class(reader, scan_escaped_character);
  }
  if (scan_literal(scanner, ".")) {
    Arena *arena = reader->rules->compilation->arena;
    return expression_set(reader->rules, character_range(arena, 0, LAST_CODE_POINT), place);
  }
  return reader_expected(reader, "a rule's name, a string, a [class], a dot or a group");
}

static const Expression *read_term(RuleReader *reader) {
  const bool ahead = scan_literal(&reader->scanner, "&");
  const bool negated = !ahead && scan_literal(&reader->scanner, "!");
  skip_space(&reader->scanner);
  const Expression *term = reader_suffix(reader, read_primary(reader));
  if (!term || (!ahead && !negated)) {
    return term;
  }
  return expression_around(reader->rules, ahead ? EXPRESSION_AHEAD : EXPRESSION_NOT, term);
}

const Notation peg_notation = {
    .choice_sign = "/",
    .rule_example = "a rule, such as Name <- 'text'",
    .allows_empty_choice = true,
    .skip_space = skip_space,
    .scan_head = scan_head,
    .read_term = read_term,
};
