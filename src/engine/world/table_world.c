// The world of pasted Cayley tables: which laws a magma obeys, and where it breaks the others.
#include "engine/world/equations/cayley.h"
#include "engine/world/equations/theories.h"
#include "engine/world/world.h"
#include "language/algebra/law_names.h"
#include "language/algebra/notation.h"
#include "support/base/limits.h"
#include "support/base/utf8.h"

enum {
  SURVEYED_ORDER = 4,
  MOST_LISTED = 40,
  SECONDS = 60
};

static const Option options[] = {
    {"law", LAWBOOK_OPTION_TEXT, "LAW",
     "a law that a table must obey (default: report on the common ones)", .repeats = true},
    {"laws", LAWBOOK_OPTION_INPUT, "FILE", .help = "a file of such laws"},
    {},
};

typedef struct {
  Claim laws;
  bool are_required;
} Prepared;

static void *prepare(Call *call) {
  VEC(const char *) names = {};
  Diagnostics diagnostics = {.arena = &call->arena};
  TheoryProblem read;
  for (size_t i = 0; call_text_at(call, "law", i); i++)
    vec_push(&call->arena, &names, call_text_at(call, "law", i));
  if (call_has(call, "laws"))
    vec_push(&call->arena, &names, call_text(call, "laws"));
  const bool are_required = names.count;
  for (const NamedLaw *named = named_laws; !are_required && named->name; named++)
    vec_push(&call->arena, &names, named->law);
  if (!call_read_axioms(call, names.items, names.count, &read, &diagnostics))
    call_fail_with(call, &diagnostics);
  else if (!signature_is_magma(read.claim.signature))
    call_fail(call, "a table has one binary operation, and these laws have other symbols");
  else
    return arena_copy(&call->arena, &(Prepared){read.claim, are_required}, sizeof(Prepared));
  return NULL;
}

static Json judge_law(Answer *answer, const Cayley *cayley, Judge *judge, const Claim *laws,
                      size_t index, const char *name, Budget *budget) {
  Arena *arena = answer->diagnostics.arena;
  const Law *law = &laws->hypotheses[index];
  int64_t *values = NEW_ARRAY(arena, int64_t, law->variable_count + 1);
  const bool fails = judge_breaks(judge, law, budget, values),
             holds = !fails && budget->state == BUDGET_LEFT;
  const Text text = law_text(arena, laws->signature, law);
  Json json = json_object(), at = assignment_to_object(arena, laws->signature, law, values);
  buffer_printf(&answer->text, "  %-7s%s%s%s",
                fails   ? "breaks"
                : holds ? "obeys"
                        : "open",
                name ? name : "", name ? ": " : "", text.data);
  for (size_t i = 0; fails && i < at.count; i++) {
    const Text element = cayley->names[values[i]];
    at.members[i].value = text_to_integer(element, &(int64_t){})
                              ? (Json){JSON_NUMBER, .text = element}
                              : json_text(element);
    buffer_printf(&answer->text, "%s%.*s = %.*s", i ? ", " : ", at ", TEXT_ARGS(at.members[i].key),
                  TEXT_ARGS(element));
  }
  buffer_add_byte(&answer->text, '\n');
  json_set(arena, &json, "law", json_text(text));
  json_set(arena, &json, "name", json_string(name));
  json_set(arena, &json, "holds", fails || holds ? json_boolean(holds) : (Json){});
  json_set(arena, &json, "assignment", fails ? at : (Json){});
  if (!name && !holds && answer->verdict != VERDICT_REJECTED)
    answer->verdict = fails ? VERDICT_REJECTED : VERDICT_OPEN;
  return json;
}

static void survey_numbered(Answer *answer, Judge *judge, Budget *budget) {
  Arena *arena = answer->diagnostics.arena;
  const Laws laws = laws_up_to_order(arena, SURVEYED_ORDER);
  Json numbers = json_array();
  Buffer listed = {.arena = arena};
  int64_t values[SURVEYED_ORDER + 2];
  for (size_t i = 0; i < laws.count; i++) {
    if (judge_breaks(judge, &laws.items[i], budget, values) || budget->state != BUDGET_LEFT)
      continue;
    json_push(arena, &numbers, json_integer(arena, (int64_t)i + 1));
    if (numbers.count <= MOST_LISTED)
      buffer_printf(&listed, " E%zu%s", i + 1, numbers.count == MOST_LISTED ? " …" : "");
  }
  answer_set(answer, "obeys", numbers);
  buffer_printf(&answer->text, "  It obeys %s%u of the %zu laws of order %d:%s\n",
                budget->state == BUDGET_LEFT ? "" : "at least ", numbers.count, laws.count,
                SURVEYED_ORDER, buffer_text(&listed).data);
}

static void check(Subject *subject) {
  const Prepared *prepared = subject->prepared;
  Diagnostics diagnostics = {.arena = subject->arena};
  Text text = {};
  Cayley cayley;
  if (!call_read_text(subject->call, subject->arena, subject->path, &text, &diagnostics) ||
      !cayley_read(subject->arena, text, &cayley, &diagnostics)) {
    subject_fail(subject, &diagnostics, text);
    return;
  }
  Answer *answer = subject_answer(subject, text_of(subject->path));
  Budget budget = call_budget(subject->call, SECONDS);
  Json laws = json_array();
  Judge judge;
  judge_start(&judge, prepared->laws.signature, &cayley.tables);
  answer->verdict = VERDICT_ACCEPTED;
  answer->basis = BASIS_VERIFIED;
  buffer_printf(&answer->text, "%s: a magma of size %u\n", subject->path, cayley.tables.size);
  for (size_t i = 0; i < prepared->laws.hypothesis_count; i++)
    json_push(subject->arena, &laws,
              judge_law(answer, &cayley, &judge, &prepared->laws, i,
                        prepared->are_required ? NULL : named_laws[i].name, &budget));
  answer_set(answer, "size", json_integer(subject->arena, cayley.tables.size));
  answer_set(answer, "laws", laws);
  if (!prepared->are_required)
    survey_numbered(answer, &judge, &budget);
}

static bool recognises(Text bytes) {
  Arena scratch = {};
  Cayley cayley;
  const bool is_table = bytes.size < MEBIBYTE &&
                        utf8_accept(&bytes, &(Diagnostics){.arena = &scratch}) &&
                        cayley_read(&scratch, bytes, &cayley, &(Diagnostics){.arena = &scratch});
  arena_free(&scratch);
  return is_table;
}

const World table_world = {
    .name = "table",
    .parses = "Cayley tables: rows of numbers, nested lists, or names under a header",
    .routes = "every assignment",
    .verifies = "laws, by the kernel's evaluator",
    .extensions = ".table",
    .recognises = recognises,
    .options = {options},
    .prepare = prepare,
    .check = check,
};
