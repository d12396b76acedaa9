// Routes that look for a convergent rewrite system. A completion that ends does so early, and
// whether it ends hangs on the order and on the symbols, so ticks go to many short runs.
#include "propose/prove/saturation.h"

enum {
  VARIES // whether the route goes through other orders and new symbols
};

enum {
  PATTERN_SETS = 7, // the sets of the three best patterns, but for the empty one
  // With t ticks, the route tries the square root of t / BREADTH_COST variants.
  BREADTH_COST = 400,
};

static const Heuristics smallest_first = {
    .scoring = {.symbol = 7, .variable = 6, .larger_side = 4, .other_side = 1}};

// The order changes fastest, then the patterns that are named, then the direction. After those
// come random precedences and weights, with patterns further down the list.
static bool try_variant(Attempt *attempt, uint32_t number, Budget *budget) {
  const uint32_t sets = PATTERN_SETS + 1, round = number / (4 * sets);
  const Strategy strategy = {
      .order = number % 2 == 0 ? LEXICOGRAPHIC_PATH_ORDER : KNUTH_BENDIX_ORDER,
      .heuristics = smallest_first,
      .named_patterns = (number / 2 + 1) % sets + round / 2 * sets,
      .shuffle = round % 2 == 0 ? 0 : attempt->seed + number,
  };
  return refute_by_saturation(attempt, &strategy, number / (2 * sets) % 2 == 1, budget);
}

static RouteEnd run(const Route *route, Attempt *attempt) {
  Budget *budget = attempt->budget;
  if (!route->settings[VARIES]) {
    const Strategy plain = {.order = KNUTH_BENDIX_ORDER, .heuristics = smallest_first};
    return refute_by_saturation(attempt, &plain, false, budget) ? ROUTE_EXHAUSTED
                                                                : ROUTE_UNFINISHED;
  }
  const uint64_t ticks = budget->tick_limit ? budget->tick_limit : TICKS_PER_SECOND;
  uint32_t count = 1;
  while ((uint64_t)count * count * BREADTH_COST < ticks)
    count++;
  for (uint32_t number = 0; number < count && budget_look(budget); number++) {
    Budget part = budget_part(budget, ticks / count);
    const bool finished = try_variant(attempt, number, &part);
    budget_spend(budget, part.ticks);
    if (finished)
      return ROUTE_EXHAUSTED;
  }
  return ROUTE_UNFINISHED;
}

static bool applies(const Route *, const Claim *claim) {
  return saturation_applies(claim);
}

// A small table explains more than a rewrite system does, so these wait for the first table
// searches.
static const Route routes[] = {
    {"convergent", SEEKS_INFINITE_MODEL, 3, 16000, applies, run, {[VARIES] = false}},
    {"convergent-varied", SEEKS_INFINITE_MODEL, 3, 64000, applies, run, {[VARIES] = true}},
};

const RouteFamily convergent_routes = {
    "convergent", routes, COUNT_OF(routes), {[VARIES] = {"varies", 0, 1}}};
