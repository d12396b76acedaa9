// The commands of a TPTP file and of a Prover9 file.
#include "language/algebra/theory/theory_file.h"

#include <ctype.h>

#include "language/algebra/theory/clauses.h"

enum {
  DEEPEST_INCLUDE = 16
};

typedef struct {
  const TheoryReader *reader;
  Clausifier clausifier;
  Laws laws, hints;
  VEC(Laws) denied_goals; // Prover9 proves each apart
  TheoryClauses denied;   // TPTP's conjectures must all hold
  bool has_conjecture;
  size_t depth, include_count;
} Reading;

static bool starts_one_of(Text line, const char *words) {
  for (Text rest = text_of(words), word; text_split(&rest, ' ', &word);)
    if (text_equal(text_slice(line, 0, word.size), word) &&
        text_starts_with(text_trim(text_from(line, word.size)), "("))
      return true;
  return false;
}

TheoryDialect theory_dialect(Text line) {
  line = text_trim(line);
  if (text_starts_with(line, "/*") || starts_one_of(line, "cnf fof tff thf tcf include"))
    return DIALECT_TPTP;
  const bool is_command = starts_one_of(
      line,
      "formulas clauses list set clear assign op if redeclare function_order predicate_order lex");
  return text_starts_with(line, "%BEGIN") || (is_command && !text_contains(line, "=>"))
             ? DIALECT_PROVER9
             : DIALECT_NONE;
}

static void assume(Reading *reading, const Syntax *formula, bool is_denied, Laws *laws) {
  clauses_to_laws(&reading->clausifier, clausify(&reading->clausifier, formula, is_denied),
                  formula->offset, laws);
}

static bool is_selected(const Syntax *selection, const Syntax *name) {
  for (size_t i = 0; selection && i < selection->parts.count; i++)
    if (text_equal(selection->parts.items[i]->name, name->name))
      return true;
  return !selection || !syntax_is(selection, "[", selection->parts.count);
}

static bool read_file(Reading *reading, TheoryDialect dialect, const char *name, Text text,
                      const Syntax *selection);

static void take_include(Reading *reading, const char *from, const Syntax *command,
                         const Syntax *outer) {
  const TheoryReader *reader = reading->reader;
  SyntaxReader *source = reading->clausifier.source;
  const Text name = command->parts.items[0]->name;
  Text text;
  const char *path =
      reader->include ? reader->include(reader->context, reader->arena, from, name, &text) : NULL;
  if (!path)
    syntax_fail(source, "io", command->offset, "cannot read %.*s, beside this file or under $TPTP",
                TEXT_ARGS(name));
  else if (reading->depth == DEEPEST_INCLUDE || ++reading->include_count > DEEPEST_INCLUDE * 1000)
    syntax_fail(source, "limit", command->offset, "the includes go round in a circle");
  else
    source->has_failed = !read_file(reading, DIALECT_TPTP, path, text,
                                    command->parts.count > 1 ? command->parts.items[1] : outer);
}

static void take_tptp(Reading *reading, const char *name, const Syntax *command,
                      const Syntax *selection) {
  Clausifier *clausifier = &reading->clausifier;
  const Syntax *const *parts = command->parts.items;
  if (text_is(command->name, "include") && command->parts.count) {
    take_include(reading, name, command, selection);
    return;
  }
  if (command->parts.count < 3 ||
      !(text_is(command->name, "cnf") || text_is(command->name, "fof"))) {
    syntax_fail(clausifier->source, "unsupported", command->offset,
                "only cnf and fof formulas are read, and this is %.*s", TEXT_ARGS(command->name));
    return;
  }
  if (!is_selected(selection, parts[0]))
    return;
  if (text_is(parts[1]->name, "conjecture") || text_is(parts[1]->name, "question")) {
    const TheoryClauses denied = clausify(clausifier, parts[2], true);
    reading->denied =
        reading->has_conjecture ? clauses_either(clausifier, reading->denied, denied) : denied;
    reading->has_conjecture = true;
    clauses_to_laws(clausifier, reading->denied, parts[2]->offset, &(Laws){});
  } else {
    assume(reading, parts[2], false,
           text_is(parts[1]->name, "hint") ? &reading->hints : &reading->laws);
  }
}

static void take_operator(SyntaxReader *source, const Syntax *command) {
  static const char *const fixities[] = {"infix",  "infix_left", "infix_right",
                                         "prefix", "postfix",    "ordinary"};
  const Syntax *names = vec_last(&command->parts),
               *kind = command->parts.items[command->parts.count - 2];
  int64_t precedence = 0;
  text_to_integer(command->parts.items[0]->name, &precedence);
  size_t fixity = 0;
  const Text word = text_slice(kind->name, 0, text_find(kind->name, "_paren"));
  while (fixity < COUNT_OF(fixities) && !text_is(word, fixities[fixity]))
    fixity++;
  if (fixity == COUNT_OF(fixities) ||
      (fixity != FIXITY_ORDINARY && (precedence < 1 || precedence > 998)))
    syntax_fail(source, "syntax", command->offset, "expected op(PRECEDENCE, TYPE, SYMBOLS)");
  const bool is_list = syntax_is(names, "[", names->parts.count);
  for (size_t i = 0; !source->has_failed && i < (is_list ? names->parts.count : 1); i++)
    syntax_declare(source, (is_list ? names->parts.items[i] : names)->name, (Fixity)fixity,
                   (int)precedence);
}

static void assume_distinct(Reading *reading, const Syntax *list) {
  for (size_t i = 0; i < list->parts.count; i++)
    for (size_t j = 0; j < i; j++) {
      Syntax apart = {TEXT("!="), .offset = list->offset};
      vec_push(reading->reader->arena, &apart.parts, list->parts.items[j]);
      vec_push(reading->reader->arena, &apart.parts, list->parts.items[i]);
      assume(reading, &apart, false, &reading->laws);
    }
}

static void take_list(Reading *reading, const Syntax *opener) {
  SyntaxReader *source = reading->clausifier.source;
  const Text name = opener->parts.items[0]->name;
  const Syntax *item;
  while ((item = syntax_next(source)) && !syntax_is(item, "end_of_list", 0)) {
    if (text_is(name, "distinct")) {
      assume_distinct(reading, item);
    } else if (text_is(name, "goals")) {
      vec_push(source->arena, &reading->denied_goals, (Laws){});
      assume(reading, item, true, &vec_last(&reading->denied_goals));
    } else if (!text_is(opener->name, "list")) { // those are weights and the like
      assume(reading, item, false, text_is(name, "hints") ? &reading->hints : &reading->laws);
    }
  }
  if (!item)
    syntax_fail(source, "syntax", opener->offset, "this list has no end_of_list");
}

static void take_prover9(Reading *reading, const Syntax *command) {
  SyntaxReader *source = reading->clausifier.source;
  const Text first = command->parts.count ? command->parts.items[0]->name : (Text){};
  const bool sets = syntax_is(command, "set", 1);
  if (syntax_is(command, "formulas", 1) || syntax_is(command, "clauses", 1) ||
      syntax_is(command, "list", 1))
    take_list(reading, command);
  else if (syntax_is(command, "op", 3) || syntax_is(command, "op", 2))
    take_operator(source, command);
  else if (text_is(first, "prolog_style_variables"))
    reading->clausifier.capitals_vary = sets;
  else if (text_is(command->name, "redeclare") ||
           (sets && (text_is(first, "arithmetic") || text_is(first, "integer_ring") ||
                     text_is(first, "order_domain"))))
    syntax_fail(source, "unsupported", command->offset, "%.*s(%.*s) is not supported",
                TEXT_ARGS(command->name), TEXT_ARGS(first));
  else if (!text_is(command->name, "end_if") &&
           !theory_dialect(text_format(source->arena, "%.*s(", TEXT_ARGS(command->name))))
    syntax_fail(source, "syntax", command->offset,
                "this is no command; formulas stand between formulas(…). and end_of_list.");
}

static bool read_file(Reading *reading, TheoryDialect dialect, const char *name, Text text,
                      const Syntax *selection) {
  SyntaxReader *outer = reading->clausifier.source,
               *source = NEW(reading->reader->arena, SyntaxReader);
  *source =
      (SyntaxReader){reading->reader->arena, reading->reader->diagnostics, dialect, .text = text};
  syntax_start(source);
  reading->clausifier.source = source;
  reading->depth++;
  for (const Syntax *command; (command = syntax_next(source));)
    if (dialect == DIALECT_TPTP)
      take_tptp(reading, name, command, selection);
    else
      take_prover9(reading, command);
  reading->depth--;
  reading->clausifier.source = outer ? outer : source;
  diagnostics_locate(reading->reader->diagnostics, name, text, 1);
  return !source->has_failed;
}

static void keep_numerals_apart(Reading *reading) {
  Syntax numerals = {};
  VEC_EACH (symbol, reading->clausifier.signature)
    if (!symbol->arity && isdigit((unsigned char)*symbol->name))
      vec_push(reading->reader->arena, &numerals.parts,
               arena_copy(reading->reader->arena, &(Syntax){.name = text_of(symbol->name)},
                          sizeof(Syntax)));
  assume_distinct(reading, &numerals);
}

TheoryProblems theory_read(const TheoryReader *reader, TheoryDialect dialect, const char *name,
                           Text text) {
  Arena *arena = reader->arena;
  Reading reading = {reader, .clausifier = {.capitals_vary = dialect == DIALECT_TPTP}};
  TheoryProblems problems = {};
  if (!read_file(&reading, dialect, name, text, NULL))
    return problems;
  clauses_to_laws(&reading.clausifier, reading.denied, 0, &reading.laws);
  if (reader->for_models && dialect == DIALECT_PROVER9)
    keep_numerals_apart(&reading);
  const size_t goal_count = reading.denied_goals.count;
  for (size_t i = 0; i < (reader->for_models ? 1 : MAX(goal_count, 1)); i++) {
    Laws laws = reading.laws;
    laws.capacity = laws.count;
    for (size_t goal = i; goal < (reader->for_models ? goal_count : MIN(i + 1, goal_count)); goal++)
      VEC_EACH (law, reading.denied_goals.items[goal])
        vec_push(arena, &laws, *law);
    vec_push(arena, &problems,
             problem_of_laws(arena, &reading.clausifier, laws, reading.hints, reader->for_models));
    vec_last(&problems).has_conjecture = reading.has_conjecture || goal_count;
  }
  return problems;
}
