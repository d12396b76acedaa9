// How the W3C's EBNF spells a grammar: section 6 of the XML 1.0 recommendation.
#include "language/grammar/text/notation.h"
#include "language/grammar/unicode.h"

#include <ctype.h>

// A note such as [WFC: Element Type Match] names a constraint that is no part of the grammar.
static bool skip_constraint(Scanner *scanner) {
  Scanner probe = *scanner;
  if (!scan_literal(&probe, "[")) {
    return false;
  }
  scan_while(&probe, isblank);
  const bool is_constraint = scan_literal(&probe, "wfc: ") || scan_literal(&probe, "WFC: ") ||
                             scan_literal(&probe, "vc: ") || scan_literal(&probe, "VC: ");
  return is_constraint && scan_until(scanner, "]", NULL);
}

static void skip_space(Scanner *scanner) {
  do {
    scan_while(scanner, isspace);
  } while (scan_literal(scanner, "\xC2\xA0") || // the no-break space that web pages align with
           (scan_sees(scanner, "/*") && scan_until(scanner, "*/", NULL)) ||
           skip_constraint(scanner));
}

static bool starts_name(int byte) {
  return isalpha(byte) || byte == '_';
}

static int continues_name(int byte) {
  return isalnum(byte) || byte == '_' || byte == '-' || byte == '.';
}

// Recommendations number their rules, as in [4a] NameChar ::= ..., at the start of a line.
static void skip_rule_number(Scanner *scanner) {
  size_t before = scanner->at;
  while (before > 0 && isblank((unsigned char)scanner->text.data[before - 1])) {
    before--;
  }
  const bool starts_line = before == 0 || scanner->text.data[before - 1] == '\n';
  if (starts_line && scan_sees(scanner, "[") && isdigit(scan_ahead(scanner, 1))) {
    Scanner probe = *scanner;
    scan_byte(&probe);
    scan_while(&probe, isalnum);
    if (scan_literal(&probe, "]")) {
      skip_space(&probe);
      *scanner = probe;
    }
  }
}

static bool scan_head(Scanner *scanner, RuleHead *head) {
  skip_rule_number(scanner);
  if (!starts_name(scan_peek(scanner))) {
    return false;
  }
  head->name = scan_while(scanner, continues_name);
  skip_space(scanner);
  return scan_literal(scanner, "::=");
}

static int32_t scan_class_member(Scanner *scanner) {
  uint64_t value = 0;
  if (!scan_literal(scanner, "#x")) {
    return scan_character(scanner);
  }
  const bool valid = scan_number(scanner, HEXADECIMAL, &value) && value <= LAST_CODE_POINT;
  return valid ? (int32_t)value : SCAN_END;
}

static const Expression *read_primary(RuleReader *reader) {
  Scanner *scanner = &reader->scanner;
  const Place place = reader_place(reader);
  if (starts_name(scan_peek(scanner))) {
    return expression_rule(reader->rules, scan_while(scanner, continues_name), place);
  }
  if (scan_sees(scanner, "\"") || scan_sees(scanner, "'")) {
    return reader_string(reader, scan_character, false);
  }
  if (scan_literal(scanner, "(")) {
    return reader_group(reader, ")");
  }
  if (scan_literal(scanner, "[")) {
    return reader_class(reader, scan_class_member);
  }
  const int32_t character = scan_sees(scanner, "#x") ? scan_class_member(scanner) : SCAN_END;
  if (character != SCAN_END) {
    return expression_character(reader->rules, (uint32_t)character, place);
  }
  return reader_expected(reader, "a rule's name, a string, a [class], #xN or a group");
}

// A - B - C is read as A - (B | C).
static const Expression *read_term(RuleReader *reader) {
  Arena *arena = reader->rules->compilation->arena;
  const Expression *term = reader_suffix(reader, read_primary(reader));
  Expressions excluded = {};
  skip_space(&reader->scanner);
  while (term && scan_literal(&reader->scanner, "-")) {
    skip_space(&reader->scanner);
    const Expression *exception = reader_suffix(reader, read_primary(reader));
    if (!exception) {
      return NULL;
    }
    vec_push(arena, &excluded, exception);
    skip_space(&reader->scanner);
  }
  if (excluded.count == 0) {
    return term;
  }
  Expression *except = expression_around(reader->rules, EXPRESSION_EXCEPT, term);
  vec_push(arena, &except->parts,
           expression_of(reader->rules, EXPRESSION_CHOICE, excluded, term->place));
  return except;
}

const Notation ebnf_notation = {
    .choice_sign = "|",
    .rule_example = "a rule in the W3C's dialect, such as name ::= 'text'",
    .allows_empty_choice = true,
    .skip_space = skip_space,
    .scan_head = scan_head,
    .read_term = read_term,
};
