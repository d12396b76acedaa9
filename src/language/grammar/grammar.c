// Hands a grammar, and each subject, to the compiler and the matcher of its kind.
#include "language/grammar/grammar.h"

#include "language/grammar/cddl/cddl.h"
#include "language/grammar/pattern.h"
#include "language/grammar/schema/schema.h"
#include "language/grammar/text/text_grammar.h"
#include "support/base/utf8.h"
#include "support/json/cbor.h"
#include "support/json/yaml.h"

struct Grammar {
  Arena arena;
  Patterns patterns;
  // One of these:
  const Schema *schema;
  const Cddl *cddl;
  const TextGrammar *text;
};

GrammarKind grammar_kind_named(Text name) {
  static const char *const names[GRAMMAR_UNKNOWN] = {"json-schema", "cddl", "peg", "abnf", "ebnf"};
  GrammarKind kind = 0;
  while (kind < GRAMMAR_UNKNOWN && !text_is(name, names[kind]))
    kind++;
  return kind;
}

bool grammar_kind_is_textual(GrammarKind kind) {
  return kind == GRAMMAR_PEG || kind == GRAMMAR_ABNF || kind == GRAMMAR_EBNF;
}

GrammarFault grammar_compile(const GrammarOptions *options, Budget *budget,
                             Diagnostics *diagnostics, Grammar **grammar) {
  Grammar *made = heap_allocate(1, sizeof *made);
  Compilation compilation = {&made->arena, options, budget, diagnostics,
                             .patterns = &made->patterns};
  if (options->kind == GRAMMAR_JSON_SCHEMA)
    made->schema = schema_compile(&compilation);
  else if (options->kind == GRAMMAR_CDDL)
    made->cddl = cddl_compile(&compilation);
  else if (grammar_kind_is_textual(options->kind))
    made->text = text_grammar_compile(&compilation);
  else
    compile_fail(&compilation, GRAMMAR_UNSUPPORTED, (Place){options->sources, NO_SPAN.offset},
                 "there is no parser for this kind of grammar; there are json-schema, cddl, peg, "
                 "abnf and ebnf");
  const GrammarFault fault =
      compilation.fault ? compilation.fault : grammar_fault_of_budget(budget, diagnostics);
  if (fault)
    grammar_free(made);
  else
    *grammar = made;
  return fault;
}

void grammar_free(Grammar *grammar) {
  if (!grammar)
    return;
  VEC_EACH (pattern, grammar->patterns)
    pattern_release(*pattern);
  arena_free(&grammar->arena);
  free(grammar);
}

// An array of the subject's documents, or NULL.
static const Json *read_bodies(Text subject, BodyFormat format, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  if (format == BODY_YAML)
    return yaml_read(arena, subject, diagnostics);
  const Json *body = (format == BODY_CBOR ? cbor_read : json_read)(arena, subject, diagnostics);
  const Json bodies = {.kind = JSON_ARRAY, .items = (Json *)body, .count = 1};
  return body ? arena_copy(arena, &bodies, sizeof bodies) : NULL;
}

static bool match_values(const Grammar *grammar, Matching *matching, Text subject,
                         BodyFormat format, Json *bodies) {
  const Json *read = read_bodies(subject, format, matching->diagnostics);
  if (!read && strcmp(diagnostics_error(matching->diagnostics)->code, "limit") == 0)
    matching->halted = GRAMMAR_REFUSED;
  for (size_t i = 0; i < json_length(read); i++)
    if (grammar->schema ? !schema_match(grammar->schema, matching, &read->items[i])
                        : !cddl_match(grammar->cddl, matching, &read->items[i]))
      return false;
  if (read)
    *bodies = *read;
  return read;
}

static bool match_letters(const Grammar *grammar, Matching *matching, Text subject,
                          BodyFormat format, Json *bodies) {
  Json tree = {};
  if (!text_grammar_match(grammar->text, matching, (Letters){subject, format == BODY_BYTES}, &tree))
    return false;
  json_push(matching->arena, bodies, tree);
  return true;
}

GrammarMatch grammar_match(const Grammar *grammar, Text subject, BodyFormat format, Budget *budget,
                           Diagnostics *diagnostics) {
  Matching matching = {diagnostics->arena, budget, .diagnostics = diagnostics};
  GrammarMatch match = {.bodies = json_array()};
  Text text = subject;
  const bool conforms =
      (format == BODY_CBOR || format == BODY_BYTES || utf8_accept_data(&text, diagnostics)) &&
      (grammar->text ? match_letters(grammar, &matching, subject, format, &match.bodies)
                     : match_values(grammar, &matching, text, format, &match.bodies));
  // Values are read from after a byte order mark.
  VEC_EACH (diagnostic, diagnostics->list)
    if (!grammar->text && !diagnostic->file && diagnostic->span.offset != NO_SPAN.offset)
      diagnostic->span.offset += subject.size - text.size;
  match.fault = matching.halted ? matching.halted : grammar_fault_of_budget(budget, diagnostics);
  if (!match.fault && !conforms)
    match.fault = GRAMMAR_MISMATCH;
  match.pointer = matching.pointer;
  return match;
}
