// What is known of the order among a few variables, closed under transitivity.
#pragma once

#include "language/certificate/tree.h"

// For each variable, the set of those known to be greater, and of those known to be no less.
typedef struct {
  uint64_t above[ATOM_VARIABLES];
  uint64_t not_below[ATOM_VARIABLES];
} Order;

static inline bool order_below(const Order *order, uint8_t lower, uint8_t upper) {
  return order->above[lower] >> upper & 1;
}

static inline bool order_at_most(const Order *order, uint8_t lower, uint8_t upper) {
  return order->not_below[lower] >> upper & 1;
}

static inline bool order_holds(const Order *order, Atom comparison) {
  return (comparison.predicate == PREDICATE_BELOW ? order_below : order_at_most)(
      order, comparison.at[0], comparison.at[1]);
}

static inline Atom comparison_negated(Atom comparison) {
  return (Atom){comparison.predicate == PREDICATE_BELOW ? PREDICATE_AT_MOST : PREDICATE_BELOW,
                {comparison.at[1], comparison.at[0]}};
}

// Adds a comparison among the first `count` variables.
static inline void order_add(Order *order, size_t count, Atom comparison) {
  uint8_t lower = comparison.at[0];
  uint64_t above = order->above[comparison.at[1]];
  uint64_t not_below = order->not_below[comparison.at[1]];
  if (comparison.predicate == PREDICATE_BELOW)
    above = not_below;
  for (size_t i = 0; i < count; i++) {
    uint64_t reaches = -(order->not_below[i] >> lower & 1);
    uint64_t strictly = -(order->above[i] >> lower & 1);
    order->not_below[i] |= reaches & not_below;
    order->above[i] |= (reaches & above) | (strictly & not_below);
  }
}

// The axiom by which ⟨p, q⟩ lies below ⟨a, b⟩, or 0 if the order does not show that.
static inline TreeAxiom order_of_pairs(const Order *order, uint8_t p, uint8_t q, uint8_t a,
                                       uint8_t b) {
  uint64_t parts = variable_bit(a) | variable_bit(b);
  if (!(order->not_below[p] & parts) || !(order->not_below[q] & parts))
    return 0;
  const bool ways[TREE_CASES - TREE_PAIR_BEFORE_PAIR] = {
      order_below(order, p, a) && order_below(order, q, a),
      order_below(order, p, b) && order_below(order, q, b),
      order_below(order, p, a) && order_below(order, q, b),
      order_below(order, p, b) && order_below(order, q, a),
      order_at_most(order, p, a) && order_below(order, q, b),
      order_below(order, p, a) && order_at_most(order, q, b),
      order_at_most(order, p, b) && order_below(order, q, a),
      order_below(order, p, b) && order_at_most(order, q, a),
      order_at_most(order, p, b) && order_at_most(order, q, a) && order_below(order, p, a),
  };
  for (size_t i = 0; i < COUNT_OF(ways); i++)
    if (ways[i])
      return (TreeAxiom)(TREE_PAIR_BEFORE_PAIR + i);
  return 0;
}
