// Weighted symbol counting.
#include "propose/prove/score.h"

#include "propose/prove/fact.h"

// Looking for recurring subterms is quadratic, so it is done in short terms only.
enum {
  SHARING_SIZE_LIMIT = 200
};

static bool recurs(const Cell *term, const Cell *subterm) {
  for (const Cell *earlier = term + 1; earlier + subterm->size <= subterm; earlier++)
    if (flat_equal(earlier, subterm))
      return true;
  return false;
}

static uint32_t cost(const Scoring *scoring, const Cell *term) {
  bool shares = scoring->shares_subterms && term->size <= SHARING_SIZE_LIMIT;
  uint32_t sum = 0;
  for (const Cell *cell = term; cell < flat_next(term);) {
    sum += flat_is_variable(cell) ? scoring->variable : scoring->symbol;
    cell += shares && cell->size > 1 && recurs(term, cell) ? cell->size : 1;
  }
  return sum;
}

uint32_t score_clause(const Scoring *scoring, const Cell *terms, size_t premise_count,
                      unsigned depth) {
  uint32_t score = scoring->depth * depth;
  for (size_t i = 0; i <= premise_count; i++) {
    uint32_t left = cost(scoring, terms);
    uint32_t right = cost(scoring, flat_next(terms));
    score += scoring->larger_side * (left > right ? left : right) +
             scoring->other_side * (left > right ? right : left);
    terms += flat_length(terms, 2);
  }
  return score;
}
