// lawbook learn analogy: two laws side by side.
#include "engine/api/operation.h"
#include "engine/map/chosen_laws.h"
#include "engine/map/known.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/statements.h"
#include "language/algebra/notation.h"
#include "verify/kernel/kernel.h"

enum {
  MOST_LISTED = 6
};

// Lists those of the laws that no other of them implies.
static void add_strongest(Advice *advice, const Projection *projection, const char *field,
                          const char *title, const uint64_t *laws) {
  Arena *arena = &advice->call->arena;
  const size_t words = projection->implies.words, count = bits_count(laws, words);
  uint64_t *strongest = arena_copy(arena, laws, words * sizeof *laws);
  BITS_EACH (law, laws, words)
    if (bits_has(strongest, law)) {
      bits_subtract(strongest, matrix_row(projection->implies, law), words);
      bits_add(strongest, law);
    }
  Json list = json_array(), both = json_object();
  buffer_printf(&advice->text, "\n%s: %zu law%s%s\n", title, count, plural(count),
                count ? ", the strongest being" : "");
  BITS_EACH (law, strongest, words) {
    const Text label = law_label(arena, projection->set->signature, &projection->set->laws[law]);
    json_push(arena, &list, json_text(label));
    if (list.count <= MOST_LISTED)
      buffer_printf(&advice->text, "  %s\n", label.data);
  }
  if (list.count > MOST_LISTED)
    buffer_printf(&advice->text, "  and %u more\n", list.count - MOST_LISTED);
  json_set(arena, &both, "count", json_integer(arena, (int64_t)count));
  json_set(arena, &both, "strongest", list);
  advice_set(advice, field, both);
}

static const uint64_t *meet(Arena *arena, BitMatrix first, uint32_t a, BitMatrix second,
                            uint32_t b) {
  uint64_t *laws = NEW_ARRAY(arena, uint64_t, first.words);
  for (size_t i = 0; i < first.words; i++)
    laws[i] = matrix_row(first, a)[i] & matrix_row(second, b)[i];
  return laws;
}

static void add_models(Advice *advice, const Chart *chart, const uint32_t *places) {
  const Law laws[] = {chart->set->laws[places[0]], chart->set->laws[places[1]]};
  size_t counts[2][2] = {};
  Arena scratch = {};
  VEC_EACH (model, chart->models) {
    Budget budget = {.tick_limit = TICKS_PER_SECOND / 10};
    uint8_t standings[2] = {};
    kernel_survey(&(Check){&scratch, &budget, NULL}, *model, laws, 2, standings);
    counts[standings[0] == LAW_HOLDS][standings[1] == LAW_HOLDS] += standings[0] && standings[1];
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  advice_set_number(advice, "shared_models", (double)counts[1][1]);
  advice_set_number(advice, "models_of_first_only", (double)counts[1][0]);
  advice_set_number(advice, "models_of_second_only", (double)counts[0][1]);
  buffer_printf(
      &advice->text,
      "\nOf the book's %zu models, %zu obey both, %zu only the first and %zu only the second.\n",
      chart->models.count, counts[1][1], counts[1][0], counts[0][1]);
}

static const char *kinship(const Projection *projection, uint32_t a, uint32_t b) {
  const bool forth = matrix_has(projection->implies, a, b),
             back = matrix_has(projection->implies, b, a);
  const uint32_t *duals = projection->set->duals;
  if (forth || back)
    return forth && back ? "They are equivalent."
           : forth       ? "The first implies the second."
                         : "The second implies the first.";
  if (duals && projection->leaders[duals[a]] == projection->leaders[b])
    return "Each is equivalent to the other's mirror image.";
  return matrix_has(projection->refuted, a, b) && matrix_has(projection->refuted, b, a)
             ? "Neither implies the other."
             : "Neither is known to imply the other.";
}

static void run(Call *call) {
  Arena *arena = &call->arena;
  Problem problem;
  const Chart *chart = call_problem(call, &problem) ? call_chart(call) : NULL;
  if (!chart)
    return;
  const Projection *projection = &chart->projection;
  const Claim *claim = &problem.claim;
  const bool is_comparable = signature_equal(claim->signature, chart->set->signature);
  const uint32_t places[] = {is_comparable ? law_set_find(chart->set, claim->hypotheses) : NO_LAW,
                             is_comparable ? law_set_find(chart->set, claim->goals) : NO_LAW};
  const uint32_t a = places[0], b = places[1];
  if (a == NO_LAW || b == NO_LAW) {
    call_fail(call, "both laws must be among those of --order or --laws");
    return;
  }
  Advice advice = advice_new(call, problem.id.text);
  advice_set(&advice, "kinship", json_string(kinship(projection, a, b)));
  buffer_printf(&advice.text, "First   %s\nSecond  %s\n%s\n",
                law_label(arena, claim->signature, claim->hypotheses).data,
                law_label(arena, claim->signature, claim->goals).data, kinship(projection, a, b));
  add_strongest(&advice, projection, "shared", "Both imply",
                meet(arena, projection->implies, a, projection->implies, b));
  add_strongest(&advice, projection, "first_only",
                "The likeness breaks where only the first implies",
                meet(arena, projection->implies, a, projection->refuted, b));
  add_strongest(&advice, projection, "second_only", "It breaks where only the second implies",
                meet(arena, projection->implies, b, projection->refuted, a));
  add_models(&advice, chart, places);
  advice_print(&advice);
}

const Operation learn_analogy_operation = {
    .about = {"learn analogy", "LAW LAW", "compare two laws by their consequences and their models",
              .served = true, .is_slow = true},
    .least_arguments = 2,
    .most_arguments = 2,
    .options = {law_set_options},
    .run = run,
};
