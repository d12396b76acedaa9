// How ABNF spells a grammar: RFC 5234, with the case-sensitive strings of RFC 7405.
#include "language/grammar/text/notation.h"
#include "language/grammar/unicode.h"

#include <ctype.h>

// A grammar cut from an RFC may span pages: a footer that ends in [Page 7], a form feed, and a
// header that starts with RFC and a number. The cursor is at the first word of some line.
static bool skip_page_furniture(Scanner *scanner) {
  if (scanner->at > 0 && scanner->text.data[scanner->at - 1] != '\n') {
    return false;
  }
  Scanner probe = *scanner;
  scan_line(&probe);
  Scanner line = scanner_over(scan_since(&probe, scanner->at));
  uint64_t number = 0;
  const bool is_header = scan_literal(&line, "RFC ") && scan_number(&line, DECIMAL, &number);
  const bool is_footer = scan_until(&line, "  [Page ", NULL) &&
                         scan_number(&line, DECIMAL, &number) && scan_literal(&line, "]");
  if (is_header || is_footer) {
    *scanner = probe;
  }
  return is_header || is_footer;
}

static void skip_space(Scanner *scanner) {
  for (;;) {
    scan_while(scanner, isspace);
    if (scan_sees(scanner, ";")) {
      scan_line(scanner);
    } else if (!skip_page_furniture(scanner)) {
      return;
    }
  }
}

static int continues_name(int byte) {
  return isalnum(byte) || byte == '-' || byte == '_';
}

static bool scan_head(Scanner *scanner, RuleHead *head) {
  if (!isalpha(scan_peek(scanner))) {
    return false;
  }
  head->name = scan_while(scanner, continues_name);
  skip_space(scanner);
  head->extends = scan_literal(scanner, "=/");
  return head->extends || scan_literal(scanner, "=");
}

static bool scan_value(Scanner *scanner, unsigned base, uint32_t *character) {
  uint64_t value = 0;
  if (!scan_number(scanner, base, &value) || value > LAST_CODE_POINT) {
    return false;
  }
  *character = (uint32_t)value;
  return true;
}

// 41, 41-5A or 41.42.43, after the %x or its like.
static const Expression *read_values(RuleReader *reader, unsigned base) {
  Arena *arena = reader->rules->compilation->arena;
  Scanner *scanner = &reader->scanner;
  const Place place = reader_place(reader);
  Expressions characters = {};
  do {
    uint32_t first = 0;
    if (!scan_value(scanner, base, &first)) {
      return reader_expected(reader, "the number of a character");
    }
    uint32_t last = first;
    if (scan_literal(scanner, "-") && (!scan_value(scanner, base, &last) || last < first)) {
      return reader_expected(reader, "the upper end of a rising range");
    }
    const CharacterSet *set = character_range(arena, first, last);
    vec_push(arena, &characters, expression_set(reader->rules, set, place));
  } while (scan_literal(scanner, "."));
  return expression_of(reader->rules, EXPRESSION_SEQUENCE, characters, place);
}

// What follows a percent sign.
static const Expression *read_terminal(RuleReader *reader) {
  const int letter = tolower(scan_byte(&reader->scanner));
  if ((letter == 's' || letter == 'i') && scan_sees(&reader->scanner, "\"")) {
    return reader_string(reader, scan_character, letter == 'i');
  }
  switch (letter) {
  case 'b':
    return read_values(reader, BINARY);
  case 'd':
    return read_values(reader, DECIMAL);
  case 'x':
    return read_values(reader, HEXADECIMAL);
  default:
    reader->scanner.at--;
    return reader_expected(reader, "b, d, x, s\" or i\" after %");
  }
}

static const Expression *read_element(RuleReader *reader) {
  Scanner *scanner = &reader->scanner;
  const Place place = reader_place(reader);
  if (isalpha(scan_peek(scanner))) {
    return expression_rule(reader->rules, scan_while(scanner, continues_name), place);
  }
  if (scan_sees(scanner, "\"")) {
    return reader_string(reader, scan_character, true);
  }
  if (scan_literal(scanner, "%")) {
    return read_terminal(reader);
  }
  if (scan_literal(scanner, "(")) {
    return reader_group(reader, ")");
  }
  if (scan_literal(scanner, "[")) {
    const Expression *option = reader_group(reader, "]");
    return option ? expression_repeat(reader->rules, option, 0, 1) : NULL;
  }
  if (scan_sees(scanner, "<") && scan_until(scanner, ">", NULL)) {
    return expression_new(reader->rules, EXPRESSION_PROSE, place);
  }
  return reader_expected(reader, "a rule's name, a \"string\", a %value or a group");
}

static const Expression *read_term(RuleReader *reader) {
  Scanner *scanner = &reader->scanner;
  uint64_t least = 0;
  const bool counted = scan_number(scanner, DECIMAL, &least);
  uint64_t most = least;
  if (scan_literal(scanner, "*")) {
    most = UNBOUNDED;
    scan_number(scanner, DECIMAL, &most);
  } else if (!counted) {
    return read_element(reader);
  }
  if (most < least) {
    return reader_expected(reader, "a repetition whose maximum is not below its minimum");
  }
  skip_space(scanner);
  const Expression *element = read_element(reader);
  return element ? expression_repeat(reader->rules, element, least, most) : NULL;
}

const Notation abnf_notation = {
    .choice_sign = "/",
    .rule_example = "a rule, such as name = \"text\"",
    .skip_space = skip_space,
    .scan_head = scan_head,
    .read_term = read_term,
};
