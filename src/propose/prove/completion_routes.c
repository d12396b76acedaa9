// The strategies of the prover, as routes.
#include "propose/prove/prove.h"

enum {
  ORDER,
  VARIABLE_COST,
  LARGER_SIDE,
  DEPTH_COST,
  SHARING,
  PRIME_ONLY,
  GOAL_NAMES,
  PATTERN_NAMES,
};

enum {
  SYMBOL_COST = 7
};

static RouteEnd run(const Route *route, Attempt *attempt) {
  const int32_t *settings = route->settings;
  const Strategy strategy = {
      .order = (TermOrderKind)settings[ORDER],
      .heuristics = {.scoring = {.symbol = SYMBOL_COST,
                                 .variable = (uint8_t)settings[VARIABLE_COST],
                                 .larger_side = (uint8_t)settings[LARGER_SIDE],
                                 .other_side = 1,
                                 .depth = (uint8_t)settings[DEPTH_COST],
                                 .shares_subterms = settings[SHARING]},
                     .prime_pairs_only = settings[PRIME_ONLY]},
      .names_goal_terms = settings[GOAL_NAMES],
      .named_patterns = (uint32_t)settings[PATTERN_NAMES],
      .finite = route->seeks == SEEKS_OBSTRUCTION,
  };
  return prove(attempt, &strategy);
}

// A single law over a magma gains little from these, and there the refuters need the ticks.
static bool is_theory(const Route *, const Claim *claim) {
  return !claim_is_magma(claim);
}

#define KBO KNUTH_BENDIX_ORDER
#define LPO LEXICOGRAPHIC_PATH_ORDER

static const Route routes[] = {
    {"completion", SEEKS_PROOF, 0, 4000, NULL, run, {KBO, 6, 4, 8, 0, 0, 0, 0}},
    {"completion-goal", SEEKS_PROOF, 3, 64000, NULL, run, {KBO, 6, 4, 8, 0, 0, 1, 0}},
    {"completion-path", SEEKS_PROOF, 4, 128000, NULL, run, {LPO, 6, 4, 8, 0, 0, 0, 0}},
    {"completion-named", SEEKS_PROOF, 3, 160000, is_theory, run, {KBO, 6, 4, 8, 1, 1, 1, 0}},
    {"completion-even", SEEKS_PROOF, 4, 256000, is_theory, run, {KBO, 6, 1, 0, 0, 1, 0, 0}},
    {"completion-shared", SEEKS_PROOF, 4, 384000, is_theory, run, {KBO, 6, 4, 8, 1, 1, 0, 0}},
    {"finite-completion", SEEKS_OBSTRUCTION, 3, 32000, NULL, run, {KBO, 6, 4, 8, 0, 0, 0, 0}},
};

const RouteFamily completion_routes = {
    "completion",
    routes,
    COUNT_OF(routes),
    {
        [ORDER] = {"order", KNUTH_BENDIX_ORDER, LEXICOGRAPHIC_PATH_ORDER},
        [VARIABLE_COST] = {"variable-cost", 1, 2 * SYMBOL_COST},
        [LARGER_SIDE] = {"larger-side", 1, 8},
        [DEPTH_COST] = {"depth-cost", 0, 64},
        [SHARING] = {"sharing", 0, 1},
        [PRIME_ONLY] = {"prime-only", 0, 1},
        [GOAL_NAMES] = {"goal-names", 0, 1},
        [PATTERN_NAMES] = {"pattern-names", 0, 255},
    },
};
