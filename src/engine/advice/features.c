// Counting variables, and following the edges of terms.
#include "engine/advice/features.h"

enum {
  COUNTED_VARIABLES = 32
};

static const char *const phrases[FEATURE_COUNT][2] = {
    [FEATURE_BARE_SIDE] = {"has no side that is one variable", "has a side that is one variable"},
    [FEATURE_SAME_FIRST] = {"starts its sides with different variables",
                            "starts both sides with the same variable"},
    [FEATURE_SAME_LAST] = {"ends its sides with different variables",
                           "ends both sides with the same variable"},
    [FEATURE_SAME_VARIABLES] = {"has a variable on one side only",
                                "has the same variables on both sides"},
    [FEATURE_SAME_COUNTS] = {"has some variable more often on one side",
                             "has each variable equally often on both sides"},
    [FEATURE_EVEN_COUNTS] = {"has some variable an odd number of times",
                             "has each variable an even number of times"},
    [FEATURE_LONE_VARIABLE] = {"repeats every variable", "has a variable that occurs once"},
    [FEATURE_FREE_BARE_SIDE] = {"equates no variable to a term without it",
                                "equates a variable to a term without it"},
    [FEATURE_THREE_VARIABLES] = {"has at most two variables", "has three variables or more"},
    [FEATURE_FOUR_VARIABLES] = {"has at most three variables", "has four variables or more"},
    [FEATURE_FIRST_DEPTHS_AGREE] = {"starts its sides at depths of different parity",
                                    "starts both sides at depths of equal parity"},
    [FEATURE_LAST_DEPTHS_AGREE] = {"ends its sides at depths of different parity",
                                   "ends both sides at depths of equal parity"},
};

// A basin tells these apart.
static const Feature defining[] = {FEATURE_BARE_SIDE,     FEATURE_SAME_FIRST,
                                   FEATURE_SAME_LAST,     FEATURE_SAME_VARIABLES,
                                   FEATURE_LONE_VARIABLE, FEATURE_THREE_VARIABLES};

static_assert(BASIN_COUNT == BASIN_FIRST_OF_LAWS + (1 << COUNT_OF(defining)));

const char *feature_phrase(Feature feature, bool holds) {
  return phrases[feature][holds];
}

static void count_variables(const Term *term, uint32_t *counts) {
  if (term->is_variable)
    counts[term->index % COUNTED_VARIABLES]++;
  for (uint32_t i = 0; i < term->arity; i++)
    count_variables(term->arguments[i], counts);
}

static const Term *edge_of(const Term *term, bool last, uint32_t *depth) {
  for (; term->arity; ++*depth)
    term = term->arguments[last ? term->arity - 1 : 0];
  return term;
}

uint32_t law_features(const Law *law) {
  const Term *left = law->conclusion.left, *right = law->conclusion.right;
  uint32_t on_left[COUNTED_VARIABLES] = {}, on_right[COUNTED_VARIABLES] = {}, variables = 0,
           depths[2] = {};
  count_variables(left, on_left);
  count_variables(right, on_right);
  bool has[FEATURE_COUNT] = {
      [FEATURE_BARE_SIDE] = left->is_variable || right->is_variable,
      [FEATURE_SAME_FIRST] =
          term_equal(edge_of(left, false, &depths[0]), edge_of(right, false, &depths[0])),
      [FEATURE_SAME_LAST] =
          term_equal(edge_of(left, true, &depths[1]), edge_of(right, true, &depths[1])),
      [FEATURE_SAME_VARIABLES] = true,
      [FEATURE_SAME_COUNTS] = true,
      [FEATURE_EVEN_COUNTS] = true,
      [FEATURE_FREE_BARE_SIDE] =
          (left->is_variable && !on_right[left->index % COUNTED_VARIABLES]) ||
          (right->is_variable && !on_left[right->index % COUNTED_VARIABLES]),
  };
  for (size_t i = 0; i < COUNTED_VARIABLES; i++) {
    const uint32_t total = on_left[i] + on_right[i];
    variables += total > 0;
    has[FEATURE_SAME_VARIABLES] &= !on_left[i] == !on_right[i];
    has[FEATURE_SAME_COUNTS] &= on_left[i] == on_right[i];
    has[FEATURE_EVEN_COUNTS] &= total % 2 == 0;
    has[FEATURE_LONE_VARIABLE] |= total == 1;
  }
  has[FEATURE_THREE_VARIABLES] = variables >= 3;
  has[FEATURE_FOUR_VARIABLES] = variables >= 4;
  has[FEATURE_FIRST_DEPTHS_AGREE] = depths[0] % 2 == 0;
  has[FEATURE_LAST_DEPTHS_AGREE] = depths[1] % 2 == 0;
  uint32_t bits = 0;
  for (size_t i = 0; i < FEATURE_COUNT; i++)
    bits |= (uint32_t)has[i] << i;
  return bits;
}

Basin claim_basin(const Claim *claim) {
  if (!claim_is_magma(claim) || claim->hypothesis_count != 1)
    return BASIN_THEORIES;
  const uint32_t features = law_features(claim->hypotheses);
  uint32_t basin = 0;
  for (size_t i = 0; i < COUNT_OF(defining); i++)
    basin |= (features >> defining[i] & 1) << i;
  return (Basin)(BASIN_FIRST_OF_LAWS + basin);
}

void basin_write(Buffer *out, Basin basin) {
  static const char *const names[] = {[BASIN_MAPS] = "the claims are those of a map",
                                      [BASIN_THEORIES] =
                                          "there are several hypotheses or operations",
                                      [BASIN_ALL_LAWS] = "the hypothesis is one law of a magma"};
  buffer_add_string(out, basin < BASIN_FIRST_OF_LAWS ? names[basin] : "the hypothesis");
  for (size_t i = 0; basin >= BASIN_FIRST_OF_LAWS && i < COUNT_OF(defining); i++)
    buffer_printf(out, "%s %s",
                  !i                           ? ""
                  : i + 1 < COUNT_OF(defining) ? ","
                                               : " and",
                  feature_phrase(defining[i], (basin - BASIN_FIRST_OF_LAWS) >> i & 1));
}
