// CaDiCaL for the tables that stay hard: from nothing, or by repairing a known model.
#include "propose/refute/finite/bases.h"
#include "propose/refute/finite/encoding.h"

enum {
  SETTING_SIZE
};

enum {
  FIRST_TICKS_PER_GOAL = 1000000,
  MOST_NEW_ELEMENTS = 3,
  RELAXATIONS = 12,
};

typedef VEC(int) Assumptions;

// Elements may be renamed, so variable i of the goal need take none past element i.
static Assumptions deny_goal(Encoding *encoding, size_t goal, bool breaks_symmetry) {
  Arena *arena = encoding->quarry->attempt->arena;
  const Layout *layout = &encoding->layout;
  Assumptions assumptions = {};
  vec_push(arena, &assumptions, encoding_denial(encoding, goal));
  for (int32_t cell = layout->goal_values; breaks_symmetry && cell < layout->open_count; cell++)
    for (uint32_t value = (uint32_t)(cell - layout->goal_values) + 1; value < layout->size; value++)
      vec_push(arena, &assumptions, -encoding_cell(encoding, cell, value));
  return assumptions;
}

static bool search_goals(Encoding *encoding) {
  const Quarry *quarry = encoding->quarry;
  const Attempt *attempt = quarry->attempt;
  bool *is_ruled_out = NEW_ARRAY(attempt->arena, bool, attempt->claim.goal_count);
  for (uint64_t ticks = FIRST_TICKS_PER_GOAL; budget_look(attempt->budget); ticks *= 2) {
    bool is_finished = true;
    for (size_t goal = 0; goal < attempt->claim.goal_count && budget_look(attempt->budget);
         goal++) {
      if (quarry->is_broken[goal] || is_ruled_out[goal])
        continue;
      const Assumptions assumptions = deny_goal(encoding, goal, true);
      const SatResult result =
          encoding_solve(encoding, assumptions.items, assumptions.count, ticks);
      is_ruled_out[goal] = result == SAT_UNSATISFIABLE;
      is_finished &= result != SAT_UNKNOWN;
    }
    if (is_finished)
      return attempt->budget->state == BUDGET_LEFT;
  }
  return false;
}

static RouteEnd run_sat(const Route *route, Attempt *attempt) {
  Quarry quarry = quarry_new(attempt);
  Encoding encoding;
  const bool is_finished =
      encoding_start(&encoding, &quarry, (uint32_t)route->settings[SETTING_SIZE]) &&
      search_goals(&encoding);
  encoding_free(&encoding);
  return is_finished ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}

// Keeps the base's cells, and blanks those that the solver blames, until the rest can be refilled.
static void repair(Encoding *encoding, const Tables *base, size_t goal, Random *random) {
  Arena *arena = encoding->quarry->attempt->arena;
  Assumptions kept = deny_goal(encoding, goal, false);
  for (uint32_t x = 0; x < base->size; x++)
    for (uint32_t y = 0; y < base->size; y++)
      vec_push(arena, &kept,
               encoding_cell(encoding, (int32_t)(x * encoding->layout.size + y),
                             base->cells[0][x * base->size + y]));
  for (int i = 0; i < RELAXATIONS; i++) {
    if (encoding_solve(encoding, kept.items, kept.count, FIRST_TICKS_PER_GOAL) != SAT_UNSATISFIABLE)
      return;
    size_t count = 1;
    for (size_t j = 1; j < kept.count; j++)
      if (!sat_is_to_blame(encoding->solver, kept.items[j]) || random_below(random, 3))
        kept.items[count++] = kept.items[j];
    kept.count = count;
  }
}

static RouteEnd run_repair(const Route *route, Attempt *attempt) {
  const uint32_t size = (uint32_t)route->settings[SETTING_SIZE];
  Quarry quarry = quarry_new(attempt);
  const Bases bases = bases_of(&quarry, MAX(size, MOST_NEW_ELEMENTS + 1) - MOST_NEW_ELEMENTS, size);
  if (bases.count == 0)
    return ROUTE_UNFINISHED;
  Random random = {attempt->seed ^ attempt->budget->tick_limit};
  Encoding encoding;
  const bool is_encoded = encoding_start(&encoding, &quarry, size);
  for (size_t tries = bases.count * quarry.count;
       is_encoded && tries && quarry.count && budget_look(attempt->budget); tries--)
    repair(&encoding, &bases.items[random_below(&random, (uint32_t)bases.count)],
           quarry.goals[random_below(&random, (uint32_t)quarry.count)], &random);
  encoding_free(&encoding);
  return ROUTE_UNFINISHED;
}

static bool applies(const Route *route, const Claim *claim) {
  return encoding_takes(claim->signature) &&
         tables_fit(claim->signature, (uint32_t)route->settings[SETTING_SIZE]);
}

static const Route routes[] = {
    {"sat-6", SEEKS_FINITE_MODEL, 7, 4000000, applies, run_sat, {6}},
    {"sat-7", SEEKS_FINITE_MODEL, 8, 8000000, applies, run_sat, {7}},
    {"sat-8", SEEKS_FINITE_MODEL, 8, 16000000, applies, run_sat, {8}},
    {"sat-9", SEEKS_FINITE_MODEL, 9, 32000000, applies, run_sat, {9}},
    {"repair-9", SEEKS_FINITE_MODEL, 9, 32000000, route_takes_magmas, run_repair, {9}},
    {"repair-12", SEEKS_FINITE_MODEL, 10, 128000000, route_takes_magmas, run_repair, {12}},
};

const RouteFamily sat_routes = {"sat", routes, COUNT_OF(routes), {{"size", 2, 32}}};
