// In a linear model, a variable's coefficient in a term is a sum over its occurrences, each the
// product of the coefficients on the path down to it. An equation holds if these sums agree.
#include "propose/refute/finite/coefficients.h"

// Each path is a run of places in the list of coefficients, closed by one of these.
enum {
  END_LEFT_PATH = -1,
  END_RIGHT_PATH = -2,
};

// The paths to one variable on both sides of one equation.
typedef struct {
  VEC(int32_t) paths;
  int32_t last; // the greatest place among them
} Condition;

typedef VEC(Condition) Conditions;

struct CoefficientSearch {
  const Ring *ring;
  int32_t count;
  Conditions *due; // by their last place
  uint8_t *chosen;
  int32_t depth; // the coefficient to turn next; -1 at the end
  bool is_new;   // the present choice has not been tried yet
};

typedef struct {
  Arena *arena;
  const int32_t *first_places; // by symbol
  VEC(int32_t) path;
  Condition *conditions; // by variable
} Collector;

static void collect(Collector *collector, const Term *term, int32_t end) {
  if (term->is_variable) {
    Condition *condition = &collector->conditions[term->index];
    VEC_EACH (place, collector->path) {
      vec_push(collector->arena, &condition->paths, *place);
      condition->last = MAX(condition->last, *place);
    }
    vec_push(collector->arena, &condition->paths, end);
  }
  for (uint32_t i = 0; i < term->arity; i++) {
    vec_push(collector->arena, &collector->path, collector->first_places[term->index] + (int32_t)i);
    collect(collector, term->arguments[i], end);
    collector->path.count--;
  }
}

CoefficientSearch *coefficients_new(Arena *arena, const Claim *claim) {
  CoefficientSearch *search = NEW(arena, CoefficientSearch);
  int32_t *first_places = NEW_ARRAY(arena, int32_t, claim->signature->count);
  for (size_t symbol = 0; symbol < claim->signature->count; symbol++) {
    first_places[symbol] = search->count;
    search->count += (int32_t)claim->signature->items[symbol].arity;
  }
  // With no argument anywhere, one idle coefficient keeps the search uniform.
  search->count = MAX(search->count, 1);
  search->chosen = NEW_ARRAY(arena, uint8_t, search->count);
  search->due = NEW_ARRAY(arena, Conditions, search->count);
  Collector collector = {.arena = arena, .first_places = first_places};
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *law = &claim->hypotheses[i];
    collector.conditions = NEW_ARRAY(arena, Condition, law->variable_count);
    collect(&collector, law->conclusion.left, END_LEFT_PATH);
    collect(&collector, law->conclusion.right, END_RIGHT_PATH);
    for (uint32_t variable = 0; variable < law->variable_count; variable++)
      vec_push(arena, &search->due[collector.conditions[variable].last],
               collector.conditions[variable]);
  }
  return search;
}

void coefficients_restart(CoefficientSearch *search, const Ring *ring) {
  search->ring = ring;
  search->depth = 0;
  search->chosen[0] = 0;
  search->is_new = true;
}

static bool is_met(const CoefficientSearch *search, const Condition *condition) {
  const Ring *ring = search->ring;
  uint32_t sums[2] = {0, 0}, product = ring->one;
  VEC_EACH (step, condition->paths)
    if (*step >= 0) {
      product = ring->products[product * ring->size + search->chosen[*step]];
    } else {
      uint32_t *sum = &sums[*step == END_RIGHT_PATH];
      *sum = ring->sums[*sum * ring->size + product];
      product = ring->one;
    }
  return sums[0] == sums[1];
}

static bool all_met(const CoefficientSearch *search, Budget *budget) {
  VEC_EACH (condition, search->due[search->depth])
    if (!budget_spend(budget, 1 + condition->paths.count / 8) || !is_met(search, condition))
      return false;
  return budget_spend(budget, 1);
}

const uint8_t *coefficients_next(CoefficientSearch *search, Budget *budget) {
  while (search->depth >= 0 && budget->state == BUDGET_LEFT) {
    uint8_t *coefficient = &search->chosen[search->depth];
    if (!search->is_new && *coefficient + 1U == search->ring->size) {
      search->depth--;
      continue;
    }
    *coefficient += !search->is_new;
    search->is_new = false;
    if (!all_met(search, budget))
      continue;
    if (search->depth + 1 == search->count)
      return search->chosen;
    search->chosen[++search->depth] = 0;
    search->is_new = true;
  }
  return NULL;
}
