// Checks that a family holds no countermodel, by going through it. Tables are filled only where an
// instance of a law needs a cell, and nothing cleverer is done.
#include "language/certificate/exclusion.h"
#include "language/certificate/model/tables.h"
#include "verify/kernel/kernel.h"

enum {
  UNSET = -1,
  MOST_CELLS = 4096, // of all the tables, which bounds the recursion
};

typedef struct {
  Check *check;
  const Claim *claim;
  const Law *goal;
  int size;
  int16_t **cells;
  int16_t *needed; // a cell that some instance waits for, or NULL
  int *values, *goal_values;
} Tableau;

static int value_of(Tableau *tableau, const Term *term, const int *values) {
  if (term->is_variable)
    return values[term->index];
  int place = 0;
  for (uint32_t i = 0; i < term->arity; i++) {
    const int argument = value_of(tableau, term->arguments[i], values);
    if (argument == UNSET)
      return UNSET;
    place = place * tableau->size + argument;
  }
  int16_t *cell = &tableau->cells[term->index][place];
  if (*cell == UNSET && !tableau->needed)
    tableau->needed = cell;
  return *cell;
}

static Standing standing_at(Tableau *tableau, const Law *law, const int *values) {
  Standing standing = LAW_FAILS;
  for (uint32_t i = 0; i < law->premise_count + !law_is_denial(law); i++) {
    const Equation sides = i < law->premise_count ? law->premises[i] : law->conclusion;
    const int left = value_of(tableau, sides.left, values),
              right = value_of(tableau, sides.right, values);
    if (left == UNSET || right == UNSET)
      standing = LAW_UNJUDGED;
    else if ((left == right) == (i == law->premise_count))
      return LAW_HOLDS;
  }
  return standing;
}

// Goes on to the next assignment. False after the last, when all are 0 again.
static bool advance(int *values, uint32_t count, int size) {
  for (uint32_t i = 0; i < count; i++)
    if ((values[i] = (values[i] + 1) % size))
      return true;
  return false;
}

static bool breaks_a_hypothesis(Tableau *tableau) {
  for (const Law *law = tableau->claim->hypotheses;
       law < tableau->claim->hypotheses + tableau->claim->hypothesis_count; law++) {
    const size_t cost = law_size(law);
    memset(tableau->values, 0, law->variable_count * sizeof(int));
    do
      if (standing_at(tableau, law, tableau->values) == LAW_FAILS)
        return true;
    while (check_spend(tableau->check, cost / 2 + 1) &&
           advance(tableau->values, law->variable_count, tableau->size));
  }
  return false;
}

// Whether no way of filling the tables obeys the hypotheses and breaks the goal at its values.
static bool is_closed(Tableau *tableau) {
  tableau->needed = NULL;
  if (standing_at(tableau, tableau->goal, tableau->goal_values) == LAW_HOLDS ||
      breaks_a_hypothesis(tableau))
    return true;
  int16_t *cell = tableau->needed;
  bool is_all_closed = cell && check_spend(tableau->check, 1);
  for (int value = 0; is_all_closed && value < tableau->size; value++) {
    *cell = (int16_t)value;
    is_all_closed = is_closed(tableau);
  }
  if (cell)
    *cell = UNSET;
  return is_all_closed;
}

// Renaming the elements can make each of the goal's values at most one more than those before it.
static bool is_closed_from(Tableau *tableau, uint32_t variable, int unused) {
  if (variable == tableau->goal->variable_count)
    return check_spend(tableau->check, 1) && is_closed(tableau);
  for (int value = 0; value < MIN(unused + 1, tableau->size); value++) {
    tableau->goal_values[variable] = value;
    if (!is_closed_from(tableau, variable + 1, MAX(unused, value + 1)))
      return false;
  }
  return true;
}

static bool lay_out(Tableau *tableau, uint32_t size) {
  const Signature *signature = tableau->claim->signature;
  size_t total = tableau->goal->variable_count;
  tableau->size = (int)size;
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const size_t count = table_cell_count(size, signature->items[symbol].arity);
    if ((total += count) > MOST_CELLS)
      return check_fails(tableau->check, "the tables of size %u are too large to go through", size);
    tableau->cells[symbol] = memset(arena_reserve(tableau->check->arena, count * sizeof(int16_t)),
                                    UNSET, count * sizeof(int16_t));
  }
  return true;
}

static bool has_no_linear_countermodel(Tableau *tableau) {
  const int size = tableau->size;
  int coefficients[3] = {};
  do {
    for (int cell = 0; cell < size * size; cell++)
      tableau->cells[0][cell] = (int16_t)((coefficients[0] * (cell / size) +
                                           coefficients[1] * (cell % size) + coefficients[2]) %
                                          size);
    if (!check_spend(tableau->check, (uint64_t)size * (uint64_t)size) ||
        breaks_a_hypothesis(tableau))
      continue;
    memset(tableau->goal_values, 0, tableau->goal->variable_count * sizeof(int));
    do
      if (!check_spend(tableau->check, law_size(tableau->goal)) ||
          standing_at(tableau, tableau->goal, tableau->goal_values) != LAW_HOLDS)
        return false;
    while (advance(tableau->goal_values, tableau->goal->variable_count, size));
  } while (advance(coefficients, COUNT_OF(coefficients), size));
  return check_spend(tableau->check, 1);
}

static bool check_exclusion(Check *check, const Certificate *certificate) {
  const Exclusion *body = certificate->body;
  const Claim *claim = &certificate->claim;
  uint32_t most = 0;
  if (body->modulus && !signature_is_magma(claim->signature))
    return check_fails(check, "only a magma can be linear");
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    most = MAX(most, claim->hypotheses[i].variable_count);
  for (const Law *goal = claim->goals; goal < claim->goals + claim->goal_count; goal++) {
    Tableau tableau = {check,
                       claim,
                       goal,
                       .cells = NEW_ARRAY(check->arena, int16_t *, claim->signature->count),
                       .values = NEW_ARRAY(check->arena, int, most + 1),
                       .goal_values = NEW_ARRAY(check->arena, int, goal->variable_count + 1)};
    for (uint32_t size = 1; size <= body->size; size++)
      if (!lay_out(&tableau, size) || !is_closed_from(&tableau, 0, 0))
        return check_fails(check, "there is a countermodel of size %u", size);
    for (uint32_t modulus = 1; modulus <= body->modulus; modulus++)
      if (!lay_out(&tableau, modulus) || !has_no_linear_countermodel(&tableau))
        return check_fails(check, "there is a linear countermodel modulo %u", modulus);
  }
  return true;
}

const Checker exclusion_checker = {.kind = &exclusion_kind, .check = check_exclusion};
