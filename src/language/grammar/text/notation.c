// Reads what PEG, ABNF and EBNF have in common: rules, choices, sequences, strings and classes.
#include "language/grammar/text/notation.h"

#include "language/grammar/unicode.h"

#include <ctype.h>

static Arena *arena_of(const RuleReader *reader) {
  return reader->rules->compilation->arena;
}

Place reader_place(const RuleReader *reader) {
  return (Place){reader->source, reader->scanner.at};
}

const Expression *reader_expected(RuleReader *reader, const char *expected) {
  compile_expected(reader->rules->compilation, reader_place(reader), expected);
  return NULL;
}

// Layout is not trusted to show where a rule ends, because grammars are pasted with any indent.
static bool at_end_of_sequence(RuleReader *reader) {
  const Notation *notation = reader->notation;
  notation->skip_space(&reader->scanner);
  Scanner probe = reader->scanner;
  const int next = scan_peek(&probe);
  RuleHead head = {};
  return next == SCAN_END || next == ')' || next == ']' ||
         scan_sees(&probe, notation->choice_sign) || notation->scan_head(&probe, &head);
}

static const Expression *read_sequence(RuleReader *reader) {
  const Place place = reader_place(reader);
  Expressions terms = {};
  while (!at_end_of_sequence(reader)) {
    const Expression *term = reader->notation->read_term(reader);
    if (!term) {
      return NULL;
    }
    vec_push(arena_of(reader), &terms, term);
  }
  if (terms.count == 0 && !reader->notation->allows_empty_choice) {
    return reader_expected(reader, "a rule's name, a string or a group");
  }
  return expression_of(reader->rules, EXPRESSION_SEQUENCE, terms, place);
}

static const Expression *read_choice(RuleReader *reader) {
  const Place place = reader_place(reader);
  Expressions choices = {};
  do {
    const Expression *choice = read_sequence(reader);
    if (!choice) {
      return NULL;
    }
    vec_push(arena_of(reader), &choices, choice);
  } while (scan_literal(&reader->scanner, reader->notation->choice_sign));
  return expression_of(reader->rules, EXPRESSION_CHOICE, choices, place);
}

const Expression *reader_group(RuleReader *reader, const char *closer) {
  if (!compile_may_nest(reader->rules->compilation, reader->depth, reader_place(reader))) {
    return NULL;
  }
  reader->depth++;
  const Expression *group = read_choice(reader);
  reader->depth--;
  if (group && !scan_literal(&reader->scanner, closer)) {
    return reader_expected(reader, closer);
  }
  return group;
}

const Expression *reader_suffix(RuleReader *reader, const Expression *term) {
  Scanner *scanner = &reader->scanner;
  if (!term) {
    return NULL;
  }
  reader->notation->skip_space(scanner);
  if (scan_literal(scanner, "?")) {
    return expression_repeat(reader->rules, term, 0, 1);
  }
  if (scan_literal(scanner, "*")) {
    return expression_repeat(reader->rules, term, 0, UNBOUNDED);
  }
  if (scan_literal(scanner, "+")) {
    return expression_repeat(reader->rules, term, 1, UNBOUNDED);
  }
  return term;
}

static const Expression *either_case(RuleReader *reader, int letter, Place place) {
  const uint32_t lower = (uint32_t)tolower(letter);
  const uint32_t upper = (uint32_t)toupper(letter);
  Arena *arena = arena_of(reader);
  const CharacterSet *cases[] = {character_range(arena, lower, lower),
                                 character_range(arena, upper, upper)};
  return expression_set(reader->rules, character_union(arena, cases, COUNT_OF(cases)), place);
}

const Expression *reader_string(RuleReader *reader, CharacterReader *read, bool ignores_case) {
  Scanner *scanner = &reader->scanner;
  const Place place = reader_place(reader);
  const int quote = scan_byte(scanner);
  Expressions characters = {};
  while (scan_peek(scanner) != quote) {
    const int32_t character = scan_sees(scanner, "\n") ? SCAN_END : read(scanner);
    if (character == SCAN_END) {
      return reader_expected(reader, "a character or the closing quote");
    }
    const bool has_cases = ignores_case && character <= LAST_ASCII && isalpha(character);
    const Expression *next = has_cases
                                 ? either_case(reader, character, place)
                                 : expression_character(reader->rules, (uint32_t)character, place);
    vec_push(arena_of(reader), &characters, next);
  }
  scan_byte(scanner);
  return expression_of(reader->rules, EXPRESSION_SEQUENCE, characters, place);
}

const Expression *reader_class(RuleReader *reader, CharacterReader *read) {
  Scanner *scanner = &reader->scanner;
  Arena *arena = arena_of(reader);
  const Place place = reader_place(reader);
  const bool negated = scan_literal(scanner, "^");
  VEC(CharacterRange) ranges = {};
  while (!scan_literal(scanner, "]")) {
    const int32_t first = read(scanner);
    const bool is_range = !scan_sees(scanner, "-]") && scan_literal(scanner, "-");
    const int32_t last = is_range ? read(scanner) : first;
    if (first == SCAN_END || last < first) {
      return reader_expected(reader, "a character, a rising range or ]");
    }
    const CharacterRange range = {(uint32_t)first, (uint32_t)last};
    vec_push(arena, &ranges, range);
  }
  const CharacterSet *set = character_set_of(arena, ranges.items, ranges.count);
  return expression_set(reader->rules, negated ? character_complement(arena, set) : set, place);
}

static void extend_rule(RuleReader *reader, Rule *rule, const Expression *more) {
  const bool is_choice = rule->body->kind == EXPRESSION_CHOICE;
  Expressions choices = is_choice ? rule->body->parts : (Expressions){};
  if (!is_choice) {
    vec_push(arena_of(reader), &choices, rule->body);
  }
  vec_push(arena_of(reader), &choices, more);
  rule->body = expression_of(reader->rules, EXPRESSION_CHOICE, choices, rule->place);
}

static bool read_rule(RuleReader *reader) {
  const Place place = reader_place(reader);
  RuleHead head = {};
  if (!reader->notation->scan_head(&reader->scanner, &head)) {
    return compile_expected(reader->rules->compilation, place, reader->notation->rule_example);
  }
  Rule *rule = rules_mention(reader->rules, head.name, place);
  const Expression *body = read_choice(reader);
  if (body && head.extends && rule->body) {
    extend_rule(reader, rule, body);
    return true;
  }
  return body && rules_define(reader->rules, head.name, place, body);
}

static bool read_rules(RuleReader *reader) {
  reader->notation->skip_space(&reader->scanner);
  while (scan_peek(&reader->scanner) != SCAN_END) {
    if (!read_rule(reader)) {
      return false;
    }
  }
  return true;
}

bool notation_read(const Notation *notation, const GrammarSource *source, Rules *rules) {
  RuleReader reader = {notation, rules, source, source_scanner(source), 0};
  return read_rules(&reader);
}

bool notation_read_embedded(const Notation *notation, const GrammarSource *source, Rules *rules) {
  RuleReader reader = {notation, rules, source, source_scanner(source), 0};
  const Place place = reader_place(&reader);
  const Expression *element = read_choice(&reader);
  return element && rules_define(rules, text_of("(element)"), place, element) &&
         read_rules(&reader);
}
