// Subsumption, ground joinability, and equality modulo associativity and commutativity.
#include "propose/prove/redundancy.h"

// Five variables can compare in 541 ways, six in 4,683.
enum {
  CASE_VARIABLE_LIMIT = 5,
  CASE_CELL_LIMIT = 256
};

bool is_subsumed(Rewriter *rewriter, const Cell *sides) {
  if (rewriter->unoriented.roots == NULL)
    return false;
  const Cell *left = sides;
  const Cell *right = flat_next(sides);
  while (!rewriter_has_equation(rewriter, left, right)) {
    if (left->symbol != right->symbol)
      return false;
    // The equation can apply further down only if the sides differ in one argument.
    const Cell *end = flat_next(left);
    size_t differences = 0;
    for (const Cell *a = left + 1, *b = right + 1; a < end; a = flat_next(a), b = flat_next(b)) {
      if (!flat_equal(a, b)) {
        differences++;
        left = a;
        right = b;
      }
    }
    if (differences != 1)
      return false;
  }
  return true;
}

typedef struct {
  Rewriter *rewriter;
  const Cell *sides;
  size_t length;
  unsigned variable_count;
  uint8_t ranks[CASE_VARIABLE_LIMIT]; // variables of equal rank stand for the same term
} Cases;

// Renames each variable to its rank, and so needs only the ranking in which n has rank n.
static bool case_joins(const Cases *cases) {
  Cell instance[CASE_CELL_LIMIT];
  for (size_t i = 0; i < cases->length; i++) {
    const Cell *cell = &cases->sides[i];
    instance[i] = flat_is_variable(cell) ? variable_cell(cases->ranks[flat_variable(cell)]) : *cell;
  }
  const Cell *normal = rewriter_normalise(cases->rewriter, instance, 2, REWRITE_ORDERED, NULL);
  return normal != NULL &&
         (flat_equal(normal, flat_next(normal)) || is_subsumed(cases->rewriter, normal));
}

// Tries every way to rank the variables from `variable` on among the `rank_count` ranks so far.
// Distinct ranks come first, because an equation that is not joinable mostly fails there.
static bool all_cases_join(Cases cases, unsigned variable, unsigned rank_count) {
  if (variable == cases.variable_count)
    return case_joins(&cases);
  for (unsigned rank = 0; rank <= rank_count; rank++) {
    Cases apart = cases;
    for (unsigned earlier = 0; earlier < variable; earlier++)
      apart.ranks[earlier] = (uint8_t)(cases.ranks[earlier] + (cases.ranks[earlier] >= rank));
    apart.ranks[variable] = (uint8_t)rank;
    if (!all_cases_join(apart, variable + 1, rank_count + 1))
      return false;
  }
  for (unsigned rank = 0; rank < rank_count; rank++) {
    cases.ranks[variable] = (uint8_t)rank;
    if (!all_cases_join(cases, variable + 1, rank_count))
      return false;
  }
  return true;
}

bool is_ground_joinable(Rewriter *rewriter, const Cell *sides, unsigned variable_count) {
  static const uint8_t ascending[CASE_VARIABLE_LIMIT] = {0, 1, 2, 3, 4};
  Cases cases = {rewriter, sides, flat_length(sides, 2), variable_count, {}};
  if (rewriter->unoriented.roots == NULL || variable_count > CASE_VARIABLE_LIMIT ||
      cases.length > CASE_CELL_LIMIT)
    return false;
  rewriter->order.ranks = ascending;
  rewriter->order.rank_count = variable_count;
  bool joinable = all_cases_join(cases, 0, 0);
  rewriter->order.ranks = NULL;
  return joinable;
}

static uint64_t mix(uint64_t bits) {
  bits = (bits ^ (bits >> 31U)) * UINT64_C(0x9E3779B97F4A7C15);
  return (bits ^ (bits >> 29U)) * UINT64_C(0xBF58476D1CE4E5B9);
}

static uint64_t ac_hash(const bool *is_ac, const Cell *term) {
  uint64_t hash = mix((uint64_t)term->symbol + 1 + OVERLAP_VARIABLE_LIMIT);
  bool sums = !flat_is_variable(term) && is_ac[term->symbol];
  for (const Cell *cell = term + 1; cell < flat_next(term);) {
    if (sums && cell->symbol == term->symbol) {
      cell++;
      continue;
    }
    hash = (sums ? hash : mix(hash)) + ac_hash(is_ac, cell);
    cell = flat_next(cell);
  }
  return mix(hash);
}

bool is_ac_trivial(const bool *is_ac, const Cell *sides) {
  const Cell *right = flat_next(sides);
  return flat_same_cell(sides, right) && ac_hash(is_ac, sides) == ac_hash(is_ac, right);
}
