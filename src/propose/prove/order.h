// Reduction orders on flatterms: Knuth-Bendix and lexicographic path. Both are total on ground
// terms, with BOTTOM the least.
#pragma once

#include "language/certificate/convergent.h"
#include "propose/prove/flatterm.h"

// A symbol's code is its precedence.
typedef struct {
  TermOrderKind kind;
  const uint8_t *weights; // by code, each at least 1; NULL weighs every symbol as a variable, 1
  // If not NULL, only the instances count in which variables of higher rank stand for greater
  // terms. The ranks of the variables compared are distinct, and less than `rank_count`.
  const uint8_t *ranks;
  unsigned rank_count;
} Order;

// What holds in every ground instance, weakest first.
typedef enum {
  DOMINANCE_NONE,
  DOMINANCE_WEAK,
  DOMINANCE_STRICT
} Dominance;

// Whether `s` is greater than `t` (strict), or greater or equal (weak). Adds its work to `ticks`.
Dominance order_dominance(const Order *order, const Cell *s, const Cell *t, uint64_t *ticks);
