// lawbook learn value: the open pairs that are most worth an attempt.
#include "engine/advice/value.h"
#include "engine/api/operation.h"
#include "engine/map/chosen_laws.h"
#include "engine/map/known.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/advisor.h"

enum {
  MOST_WEIGHED = 1000,
  RESIDUAL_ROUND = 7,
};

static const Option options[] = {
    {"top", LAWBOOK_OPTION_INTEGER, "N", "how many to show, of a sample of 1000", "20", .least = 1,
     .most = MOST_WEIGHED},
    {},
};

static void print_value(Call *call, const LawSet *set, const PairValue *it) {
  Buffer name = {.arena = &call->arena};
  law_write_name(&name, set->signature, &set->laws[it->hypothesis]);
  buffer_add_string(&name, " => ");
  law_write_name(&name, set->signature, &set->laws[it->goal]);
  Advice advice = advice_new(call, buffer_text(&name));
  advice_set_number(&advice, "value", it->value);
  advice_set_number(&advice, "proof_potential", it->proof_potential);
  advice_set_number(&advice, "reach_if_true", (double)it->reach_if_true);
  advice_set_number(&advice, "reach_if_false", (double)it->reach_if_false);
  advice_set_number(&advice, "expected_ticks", it->expected_ticks);
  advice_set_number(&advice, "risk", it->risk);
  advice_set_number(&advice, "overfit", it->overfit);
  buffer_printf(&advice.text, "%9.3g %7.2f %8llu %8llu %9.2g %5.2f %7.2f  %s\n", it->value,
                it->proof_potential, (unsigned long long)it->reach_if_true,
                (unsigned long long)it->reach_if_false, it->expected_ticks, it->risk, it->overfit,
                name.data);
  advice_print(&advice);
}

static void run(Call *call) {
  const Chart *chart = call_chart(call);
  if (!chart)
    return;
  const Schedule schedule = schedule_fixed(&call->arena, built_in_routes(&call->arena));
  const Outlook outlook = outlook_from(
      &schedule, telemetry_read(chart->book, &call->arena, &schedule, BASIN_MAPS), RESIDUAL_ROUND);
  const LawPairs pairs = chart_open_pairs(chart, call, MOST_WEIGHED);
  VEC(PairValue) values = {};
  VEC_EACH (pair, pairs)
    if (!atomic_load(&call->cancelled))
      vec_push(&call->arena, &values,
               pair_value(&chart->projection, &outlook, pair->hypothesis, pair->goal));
  vec_sort(&values, pair_value_compare);
  if (!values.count)
    call_note(call, "No pair is open.");
  else if (!call->json)
    call_printf(call, "    value P(true)  if true if false     ticks  risk overfit  pair\n");
  for (size_t i = 0; i < MIN(values.count, (size_t)call_integer(call, "top")); i++)
    print_value(call, chart->set, &values.items[i]);
}

const Operation learn_value_operation = {
    .about = {"learn value", NULL, "rank the open pairs by what an answer would settle",
              "The value is the pairs of classes that an answer is expected to settle for a "
              "million ticks, less risk and overfit.",
              .served = true, .is_slow = true},
    .options = {law_set_options, options},
    .run = run,
};
