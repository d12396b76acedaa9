// Table search, one route for each size.
#include "propose/refute/table_routes.h"

#include "propose/refute/finite/quarry.h"
#include "propose/refute/finite/table_search.h"
#include "support/base/random.h"

enum {
  SETTING_SIZE,
};

// With several goals, a theory that has few models is best gone through once for all of them.
// True if that was finished within a part of the budget.
static bool try_every_model(Quarry *quarry, TableSearch *search) {
  const Budget *budget = quarry->attempt->budget;
  const uint64_t share = budget->tick_limit ? budget->tick_limit / 4 : TICKS_PER_SECOND / 10;
  const uint64_t end = budget->ticks + share;
  while (quarry->count && budget->ticks < end && budget->state == BUDGET_LEFT) {
    const TableStep step = table_search_next(search, 16);
    if (step == STEP_EXHAUSTED)
      return true;
    if (step == STEP_FOUND)
      quarry_offer(quarry, table_search_tables(search));
  }
  return quarry->count == 0;
}

// Gives each goal a turn, and those that it does not settle ever longer ones.
static void try_each_goal(Quarry *quarry, TableSearch *search) {
  const Attempt *attempt = quarry->attempt;
  size_t count = quarry->count;
  size_t *goals = arena_copy(attempt->arena, quarry->goals, count * sizeof *goals);
  Random random = {attempt->seed ^ attempt->budget->tick_limit};
  for (size_t i = 1; i < count; i++) {
    const size_t other = random_below(&random, (uint32_t)i + 1), goal = goals[i];
    goals[i] = goals[other];
    goals[other] = goal;
  }
  for (uint64_t conflicts = 64, turn = 0; count; conflicts *= 2, turn++) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
      if (attempt->budget->state != BUDGET_LEFT)
        return;
      if (quarry->is_broken[goals[i]])
        continue;
      table_search_restart(search, &attempt->claim.goals[goals[i]],
                           turn ? random_next(&random) : 0);
      const TableStep end = table_search_next(search, conflicts);
      if (end == STEP_FOUND)
        quarry_offer(quarry, table_search_tables(search));
      if (end == STEP_PAUSED)
        goals[kept++] = goals[i];
    }
    count = kept;
  }
}

TablesEnd attempt_tables(Attempt *attempt, uint32_t size) {
  Budget *budget = attempt->budget;
  const Theory theory =
      theory_of(attempt->arena, &attempt->claim, attempt->consequences, attempt->consequence_count);
  const uint64_t cost = table_search_cost(&theory, size);
  if (cost == UINT64_MAX)
    return TABLES_TOO_LARGE;
  if (budget->tick_limit && 2 * cost > budget->tick_limit)
    return TABLES_UNFINISHED;
  Quarry quarry = quarry_new(attempt);
  TableSearch *search =
      table_search_new(attempt->arena, budget, &theory, size, quarry.most_variables);
  if (quarry.count == 1 || !try_every_model(&quarry, search))
    try_each_goal(&quarry, search);
  return quarry.count == 0 || budget->state == BUDGET_LEFT ? TABLES_COMPLETE : TABLES_UNFINISHED;
}

static RouteEnd run(const Route *route, Attempt *attempt) {
  const TablesEnd end = attempt_tables(attempt, (uint32_t)route->settings[SETTING_SIZE]);
  return end == TABLES_UNFINISHED ? ROUTE_UNFINISHED : ROUTE_EXHAUSTED;
}

static bool applies(const Route *route, const Claim *claim) {
  return tables_fit(claim->signature, (uint32_t)route->settings[SETTING_SIZE]);
}

// One element breaks no equation, but may break a denial.
static bool applies_to_one(const Route *route, const Claim *claim) {
  for (size_t i = 0; i < claim->goal_count; i++)
    if (law_is_denial(&claim->goals[i]))
      return applies(route, claim);
  return false;
}

#define TABLE_ROUTE(size, round, ticks)                                                            \
  {                                                                                                \
    "table-" #size, SEEKS_FINITE_MODEL, round, ticks, applies, run, {                              \
      size                                                                                         \
    }                                                                                              \
  }

static const Route routes[] = {
    {"table-1", SEEKS_FINITE_MODEL, 0, 2000, applies_to_one, run, {1}},
    TABLE_ROUTE(2, 0, 4000),
    TABLE_ROUTE(3, 1, 12000),
    TABLE_ROUTE(4, 1, 12000),
    TABLE_ROUTE(5, 2, 32000),
    TABLE_ROUTE(6, 3, 100000),
    TABLE_ROUTE(8, 3, 128000),
    TABLE_ROUTE(7, 4, 128000),
    TABLE_ROUTE(9, 5, 500000),
    TABLE_ROUTE(10, 7, 2000000),
    TABLE_ROUTE(11, 8, 4000000),
    TABLE_ROUTE(12, 7, 2000000),
    TABLE_ROUTE(16, 7, 2000000),
};

const RouteFamily table_routes = {"table", routes, COUNT_OF(routes), {{"size", 1, 32}}};
