// Loading a chart, and sampling it.
#include "engine/map/known.h"

#include "engine/map/chosen_laws.h"
#include "engine/world/session.h"
#include "support/base/random.h"

static void release(void *chart) {
  chart_free(chart);
}

Chart *call_chart(Call *call) {
  LawSet *set = NEW(&call->arena, LawSet);
  if (!chosen_laws(call, 4, set))
    return NULL;
  Chart *chart = NEW(&call->arena, Chart);
  chart_start(chart, set, session_book(call->session));
  call_defer(call, release, chart);
  if (!chart_load(chart, call, NULL, NULL))
    return NULL;
  chart_relation(chart);
  return chart;
}

LawPairs chart_open_pairs(const Chart *chart, Call *call, size_t most) {
  const Projection *projection = &chart->projection;
  const size_t words = projection->implies.words;
  uint64_t *open = NEW_ARRAY(&call->arena, uint64_t, words), seen = 0;
  Random random = {call->seed};
  LawPairs pairs = {};
  BITS_EACH (hypothesis, projection->leading, words) {
    projection_open(projection, (uint32_t)hypothesis, projection->leading, open);
    BITS_EACH (goal, open, words) {
      const uint64_t place = random_next(&random) % ++seen;
      const LawPair pair = {(uint32_t)hypothesis, (uint32_t)goal};
      if (pairs.count < most)
        vec_push(&call->arena, &pairs, pair);
      else if (place < most)
        pairs.items[place] = pair;
    }
  }
  return pairs;
}
