// The Knuth-Bendix and lexicographic path orders, optionally under a ranking of the variables.
#include "propose/prove/order.h"

// The path order backtracks. A comparison that needs more calls than this answers "none".
enum {
  PATH_ORDER_FUEL = 20000
};

// Whether the variable `x` stands for a greater term than the variable `y`.
static bool outranks(const Order *order, const Cell *x, const Cell *y) {
  return order->ranks != NULL && order->ranks[flat_variable(x)] > order->ranks[flat_variable(y)];
}

// Compares terms of which one at least is a variable. Both orders agree on these.
static Dominance variable_dominance(const Order *order, const Cell *s, const Cell *t) {
  if (!flat_is_variable(t))
    return t->symbol == BOTTOM ? DOMINANCE_WEAK : DOMINANCE_NONE;
  if (s->symbol == t->symbol)
    return DOMINANCE_WEAK;
  for (const Cell *cell = s; cell < flat_next(s); cell++)
    if (cell->symbol == t->symbol || (flat_is_variable(cell) && outranks(order, cell, t)))
      return DOMINANCE_STRICT;
  return DOMINANCE_NONE;
}

static int weight(const Order *order, const Cell *term) {
  if (order->weights == NULL)
    return term->size;
  int sum = 0;
  for (const Cell *cell = term; cell < flat_next(term); cell++)
    sum += flat_is_variable(cell) ? 1 : order->weights[cell->symbol];
  return sum;
}

// Whether each occurrence of a variable in `t` has an occurrence of its own in `s`.
static bool covers_variables(const Cell *s, const Cell *t) {
  int16_t surplus[OVERLAP_VARIABLE_LIMIT];
  for (const Cell *cell = t; cell < flat_next(t); cell++)
    if (flat_is_variable(cell))
      surplus[flat_variable(cell)] = 0;
  for (const Cell *cell = s; cell < flat_next(s); cell++)
    if (flat_is_variable(cell))
      surplus[flat_variable(cell)] = 0;
  for (const Cell *cell = s; cell < flat_next(s); cell++)
    if (flat_is_variable(cell))
      surplus[flat_variable(cell)]++;
  for (const Cell *cell = t; cell < flat_next(t); cell++)
    if (flat_is_variable(cell) && --surplus[flat_variable(cell)] < 0)
      return false;
  return true;
}

// The same, where a variable of higher rank may stand in for a lower one.
static bool covers_ranks(const Order *order, const Cell *s, const Cell *t) {
  int surplus[FACT_VARIABLE_LIMIT];
  memset(surplus, 0, order->rank_count * sizeof *surplus);
  for (const Cell *cell = s; cell < flat_next(s); cell++)
    if (flat_is_variable(cell))
      surplus[order->ranks[flat_variable(cell)]]++;
  for (const Cell *cell = t; cell < flat_next(t); cell++)
    if (flat_is_variable(cell))
      surplus[order->ranks[flat_variable(cell)]]--;
  int spare = 0;
  for (unsigned rank = order->rank_count; rank-- > 0 && spare >= 0;) {
    spare += surplus[rank];
  }
  return spare >= 0;
}

static Dominance knuth_bendix(const Order *order, const Cell *s, const Cell *t, uint64_t *ticks) {
  if (flat_is_variable(s) || flat_is_variable(t))
    return variable_dominance(order, s, t);
  int excess = weight(order, s) - weight(order, t);
  if (excess < 0 || (excess == 0 && s->symbol < t->symbol))
    return DOMINANCE_NONE;
  Dominance dominance = excess > 0 || s->symbol > t->symbol ? DOMINANCE_STRICT : DOMINANCE_WEAK;
  for (const Cell *a = s + 1, *b = t + 1; dominance == DOMINANCE_WEAK && a < flat_next(s);
       a = flat_next(a), b = flat_next(b)) {
    if (!flat_equal(a, b))
      dominance = knuth_bendix(order, a, b, ticks);
  }
  if (dominance == DOMINANCE_NONE)
    return DOMINANCE_NONE;
  *ticks += (uint64_t)s->size + t->size;
  bool covered = order->ranks == NULL ? covers_variables(s, t) : covers_ranks(order, s, t);
  return covered ? dominance : DOMINANCE_NONE;
}

static Dominance path_order(const Order *order, const Cell *s, const Cell *t, int *fuel);

// Whether `s` is greater than every term in [first, end).
static bool above_all(const Order *order, const Cell *s, const Cell *first, const Cell *end,
                      int *fuel) {
  for (const Cell *term = first; term < end; term = flat_next(term))
    if (path_order(order, s, term, fuel) != DOMINANCE_STRICT)
      return false;
  return true;
}

// Strict if a term in [first, end) is at least `t`, so that their parent is greater.
static Dominance by_argument(const Order *order, const Cell *first, const Cell *end, const Cell *t,
                             int *fuel) {
  for (const Cell *term = first; term < end; term = flat_next(term))
    if (path_order(order, term, t, fuel) != DOMINANCE_NONE)
      return DOMINANCE_STRICT;
  return DOMINANCE_NONE;
}

static Dominance path_order(const Order *order, const Cell *s, const Cell *t, int *fuel) {
  if (--*fuel < 0)
    return DOMINANCE_NONE;
  if (flat_is_variable(s) || flat_is_variable(t))
    return variable_dominance(order, s, t);
  if (s->symbol > t->symbol)
    return above_all(order, s, t + 1, flat_next(t), fuel) ? DOMINANCE_STRICT : DOMINANCE_NONE;
  if (s->symbol < t->symbol)
    return by_argument(order, s + 1, flat_next(s), t, fuel);
  for (const Cell *a = s + 1, *b = t + 1; a < flat_next(s); a = flat_next(a), b = flat_next(b)) {
    Dominance dominance = flat_equal(a, b) ? DOMINANCE_WEAK : path_order(order, a, b, fuel);
    if (dominance == DOMINANCE_NONE)
      return by_argument(order, flat_next(a), flat_next(s), t, fuel);
    if (dominance == DOMINANCE_STRICT)
      return above_all(order, s, flat_next(b), flat_next(t), fuel) ? DOMINANCE_STRICT
                                                                   : DOMINANCE_NONE;
  }
  return DOMINANCE_WEAK;
}

Dominance order_dominance(const Order *order, const Cell *s, const Cell *t, uint64_t *ticks) {
  if (order->kind == KNUTH_BENDIX_ORDER)
    return knuth_bendix(order, s, t, ticks);
  int fuel = PATH_ORDER_FUEL;
  Dominance dominance = path_order(order, s, t, &fuel);
  *ticks += 2 * (uint64_t)(PATH_ORDER_FUEL - fuel);
  return dominance;
}
