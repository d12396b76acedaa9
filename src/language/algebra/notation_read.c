// Reading a law, by recursive descent:
//
//   law      = number | [forall] (equation {"&" equation} "->" ending | ending | term "!=" term)
//   ending   = equation | "false"
//   term     = product [sum-symbol product]
//   product  = operand [product-symbol operand]
//   operand  = "-" operand | (name ["(" term {"," term} ")"] | "(" term ")") {"'"}
#include "language/algebra/notation.h"

#include "language/algebra/law_names.h"
#include "language/algebra/numbering.h"
#include "support/base/limits.h"
#include "support/base/map.h"
#include "support/base/utf8.h"

#include <utf8proc.h>

typedef struct {
  const LawReader *reader;
  Text text;
  size_t offset; // of `text` in its source
  Text token;    // empty at the end
  Map variables;
  VEC(const char *) names;
  Text undeclared_e;
  size_t symbols;
  int depth;
  bool failed;
} Parser;

static bool is_word_character(int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return character == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO);
}

static bool is_blank(int32_t character) {
  return (character >= '\t' && character <= '\r') ||
         utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
}

static size_t skip_while(Text text, size_t at, bool (*belongs)(int32_t)) {
  for (size_t next = at; next < text.size && belongs(utf8_next(text, &next));)
    at = next;
  return at;
}

static void advance(Parser *parser) {
  const Text text = parser->text;
  const size_t previous_end = (size_t)(parser->token.data - text.data) + parser->token.size;
  const size_t start = skip_while(text, previous_end, is_blank);
  size_t end = skip_while(text, start, is_word_character);
  const Text rest = text_from(text, start);
  if (text_starts_with(rest, "->") || text_starts_with(rest, "!=") || text_starts_with(rest, "=="))
    end = start + 2;
  else if (end == start && start < text.size)
    utf8_next(text, &end);
  parser->token = text_slice(text, start, end);
}

// The token, with each other spelling of a symbol replaced by the usual one.
static Text spelling(const Parser *parser) {
  static const char *const synonyms[][2] = {
      {"*", MAGMA_SYMBOL}, {"⋄", MAGMA_SYMBOL}, {"◊", MAGMA_SYMBOL}, {"∗", MAGMA_SYMBOL},
      {"==", "="},         {"≃", "="},          {"≈", "="},          {"≠", "!="},
      {"→", "->"},         {"−", "-"},          {"′", "'"},          {"’", "'"},
      {"∀", "forall"},     {"⊥", "false"},
  };
  for (size_t i = 0; parser->token.size && i < COUNT_OF(synonyms); i++)
    if (parser->token.data[0] == synonyms[i][0][0] && text_is(parser->token, synonyms[i][0]))
      return text_of(synonyms[i][1]);
  return parser->token;
}

static bool accept(Parser *parser, const char *token) {
  const bool found = text_is(spelling(parser), token);
  if (found)
    advance(parser);
  return found;
}

static bool at_word(const Parser *parser) {
  return skip_while(parser->token, 0, is_word_character) > 0;
}

// Reports the first error only. Returns NULL, for the caller to pass on.
static const Term *fail(Parser *parser, const char *code, Text place, const char *message,
                        const char *hint) {
  const Span span = {parser->offset + (size_t)(place.data - parser->text.data), place.size};
  if (!parser->failed)
    diagnose_error(parser->reader->diagnostics, code, span, "%s", message)->hint = hint;
  parser->failed = true;
  return NULL;
}

static const Term *fail_expected(Parser *parser, const char *expected) {
  Arena *arena = parser->reader->diagnostics->arena;
  const Text message =
      parser->token.size
          ? text_format(arena, "expected %s, but found `%.*s`", expected, TEXT_ARGS(parser->token))
          : text_format(arena, "expected %s, but the law ends here", expected);
  const bool lost = text_is(parser->token, "?") || text_is(parser->token, "\uFFFD");
  return fail(parser, "syntax", parser->token, message.data,
              lost ? "if this was ◇, another encoding lost it: save as UTF-8, or write *" : NULL);
}

// Counts a new term against the limits.
static const Term *counted(Parser *parser, const Term *term) {
  if (++parser->symbols > LIMIT_LAW_SYMBOLS)
    return fail(parser, "limit", parser->token,
                "the law is longer than the limit of 10,000 symbols", NULL);
  if (term->depth > LIMIT_NESTING)
    return fail(parser, "limit", parser->token, "nested deeper than the limit of 1,000", NULL);
  return term;
}

static const Term *apply(Parser *parser, Text name, size_t arity, const Term *const *arguments) {
  const LawReader *reader = parser->reader;
  const uint32_t symbol = signature_add(reader->arena, reader->signature, name, (uint32_t)arity);
  return counted(parser, term_apply(reader->arena, symbol, (uint32_t)arity, arguments));
}

static const Term *variable(Parser *parser, Text name) {
  Arena *arena = parser->reader->arena;
  bool added;
  MapValue *known = map_insert(arena, &parser->variables, name, &added);
  if (added) {
    known->constant = term_variable(arena, (uint32_t)parser->names.count);
    vec_push(arena, &parser->names, text_copy(arena, name).data);
    if (text_is(name, "e"))
      parser->undeclared_e = name;
  }
  return counted(parser, known->constant);
}

static const Term *read_term(Parser *parser, Binding binding);

static const Term *read_application(Parser *parser, Text name) {
  VEC(const Term *) arguments = {};
  do {
    const Term *argument = read_term(parser, BINDS_AS_SUM);
    if (!argument)
      return NULL;
    vec_push(parser->reader->arena, &arguments, argument);
  } while (accept(parser, ","));
  if (!accept(parser, ")"))
    return fail_expected(parser, "`,` or `)`");
  if (map_find(&parser->variables, name))
    return fail(parser, "syntax", name, "a variable is used as an operation",
                "write the operation between its arguments, as in x*(y*z)");
  return apply(parser, name, arguments.count, arguments.items);
}

static const Term *read_name(Parser *parser) {
  const Text name = parser->token;
  advance(parser);
  if (accept(parser, "("))
    return read_application(parser, name);
  const bool is_numeral = name.data[0] >= '0' && name.data[0] <= '9';
  if (is_numeral || signature_find(parser->reader->signature, name, 0) != SIZE_MAX)
    return apply(parser, name, 0, NULL);
  return variable(parser, name);
}

static const Term *read_operand(Parser *parser) {
  if (parser->depth > LIMIT_NESTING)
    return fail(parser, "limit", parser->token, "nested deeper than the limit of 1,000", NULL);
  parser->depth++;
  const Term *term;
  if (accept(parser, "-")) {
    term = read_operand(parser);
    term = term ? apply(parser, TEXT("-"), 1, &term) : NULL;
  } else if (accept(parser, "(")) {
    term = read_term(parser, BINDS_AS_SUM);
    term = term && !accept(parser, ")") ? fail_expected(parser, "`)`") : term;
  } else {
    term = at_word(parser) ? read_name(parser) : fail_expected(parser, "a term");
  }
  while (term && accept(parser, "'"))
    term = apply(parser, TEXT("'"), 1, &term);
  parser->depth--;
  return term;
}

static const Term *read_tighter(Parser *parser, Binding binding) {
  return binding == BINDS_AS_SUM ? read_term(parser, BINDS_AS_PRODUCT) : read_operand(parser);
}

static const Term *read_term(Parser *parser, Binding binding) {
  const Term *left = read_tighter(parser, binding);
  const Text symbol = spelling(parser);
  if (!left || symbol_binding(symbol) != binding)
    return left;
  advance(parser);
  const Term *right = read_tighter(parser, binding);
  if (right && symbol_binding(spelling(parser)) == binding)
    return fail(parser, "ambiguous", parser->token,
                "two operations in a row need brackets, since they may not associate",
                "write (x*y)*z or x*(y*z)");
  return right ? apply(parser, symbol, 2, (const Term *[]){left, right}) : NULL;
}

// Reads `term = term`, or also `term != term` if `negated` is given.
static Equation read_equation(Parser *parser, bool *negated) {
  const Term *left = read_term(parser, BINDS_AS_SUM);
  if (left && negated && accept(parser, "!="))
    *negated = true;
  else if (left && !accept(parser, "="))
    left = fail_expected(parser, "an operation or `=`");
  return (Equation){left, left ? read_term(parser, BINDS_AS_SUM) : NULL};
}

// Passes over `forall x y z : G,`, and says whether it named `e`.
static bool skip_quantifier(Parser *parser) {
  bool names_e = false;
  if (!accept(parser, "forall"))
    return false;
  while (at_word(parser) || (parser->token.size == 1 && strchr("():", parser->token.data[0]))) {
    names_e |= text_is(parser->token, "e");
    advance(parser);
  }
  if (!accept(parser, ",") && !accept(parser, "."))
    fail_expected(parser, "`,` after the quantified variables");
  return names_e;
}

static void read_clause(Parser *parser, Law *law) {
  VEC(Equation) premises = {};
  bool negated = false;
  bool concluded = accept(parser, "false");
  while (!concluded && !parser->failed) {
    const Equation equation = read_equation(parser, &negated);
    if (!negated && accept(parser, "&")) {
      vec_push(parser->reader->arena, &premises, equation);
      continue;
    }
    concluded = true;
    const bool implies = !negated && accept(parser, "->");
    if (negated || implies)
      vec_push(parser->reader->arena, &premises, equation);
    if (premises.count > (size_t)negated && !implies)
      fail_expected(parser, "`->` and a conclusion (give separate laws one by one)");
    else if (!negated && !(implies && accept(parser, "false")))
      law->conclusion = implies ? read_equation(parser, NULL) : equation;
  }
  law->premises = premises.items;
  law->premise_count = (uint32_t)premises.count;
}

static bool read_numbered(Parser *parser, int64_t number, Law *law) {
  const LawReader *reader = parser->reader;
  const uint32_t symbol = signature_add(reader->arena, reader->signature, TEXT(MAGMA_SYMBOL), 2);
  if (law_numbered(reader->arena, symbol, number, law))
    return true;
  return fail(parser, "unknown-law", text_trim(parser->text),
              "no law has this number; they start at 1, and end with the laws of order 7",
              "write the law as text");
}

bool law_read(const LawReader *reader, Text text, size_t offset, Law *law) {
  const NamedLaw *named =
      memchr(text.data ? text.data : "", '=', text.size) ? NULL : law_named(text);
  text = named ? text_of(named->law) : text.data ? text : TEXT("");
  Parser parser = {.reader = reader, .text = text, .offset = offset, .token = {text.data, 0}};
  *law = (Law){};
  int64_t number;
  if (law_number_read(text, &number))
    return read_numbered(&parser, number, law);
  advance(&parser);
  const bool e_is_quantified = skip_quantifier(&parser);
  read_clause(&parser, law);
  if (parser.token.size)
    fail_expected(&parser, "an operation or the end of the law");
  // After a, b, c and d, the letter e is plainly one more variable.
  if (parser.undeclared_e.data && !e_is_quantified && !map_find(&parser.variables, TEXT("d")))
    fail(&parser, "ambiguous", parser.undeclared_e, "`e` may be an identity element or a variable",
         "for an identity write 1 or pass --constants e; for a variable use another letter");
  law->variable_count = (uint32_t)parser.names.count;
  law->variable_names = parser.names.items;
  return !parser.failed;
}
