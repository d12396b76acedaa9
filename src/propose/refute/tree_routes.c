// Routes that look for a tree magma. The first builds the free magma of the hypotheses, which
// settles every false goal. The others complete where it does not.
#include "propose/refute/tree/completion.h"

enum {
  MIRRORED,
  SQUARES,
  LOOSENS_PAIRS,
  COMPARES_ALL
};

// Each instance of a longer law has too many cases.
enum {
  LONGEST_HYPOTHESIS = 32
};

static bool applies(const Route *, const Claim *claim) {
  if (!claim_is_magma(claim))
    return false;
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    if (law_size(&claim->hypotheses[i]) > LONGEST_HYPOTHESIS)
      return false;
  return true;
}

static RouteEnd run(const Route *route, Attempt *attempt) {
  const int32_t *settings = route->settings;
  return tree_complete(attempt, (TreeStrategy){settings[MIRRORED],
                                               settings[SQUARES],
                                               {settings[LOOSENS_PAIRS], settings[COMPARES_ALL]}});
}

#define TREE_ROUTE(name, round, ticks, ...)                                                        \
  {                                                                                                \
    name, SEEKS_INFINITE_MODEL, round, ticks, applies, run, {                                      \
      __VA_ARGS__                                                                                  \
    }                                                                                              \
  }

static const Route routes[] = {
    TREE_ROUTE("tree", 3, 200000, false, SQUARES_FREE, true, false),
    TREE_ROUTE("tree-zero", 4, 200000, false, SQUARES_ZERO, true, false),
    TREE_ROUTE("tree-idempotent", 4, 200000, false, SQUARES_IDEMPOTENT, true, false),
    TREE_ROUTE("tree-mirrored", 4, 200000, true, SQUARES_FREE, true, true),
    TREE_ROUTE("tree-exact", 5, 500000, false, SQUARES_FREE, false, true),
};

const RouteFamily tree_routes = {
    "tree",
    routes,
    COUNT_OF(routes),
    {
        [MIRRORED] = {"mirrored", false, true},
        [SQUARES] = {"squares", SQUARES_FREE, SQUARES_IDEMPOTENT},
        [LOOSENS_PAIRS] = {"loosens-pairs", false, true},
        [COMPARES_ALL] = {"compares-all", false, true},
    },
};
