// A law as straight-line code over the cells of all the tables, which are numbered as one.
#pragma once

#include "language/algebra/law.h"

// Where each table's cells begin.
typedef struct {
  uint32_t size;       // of the carrier
  int32_t *symbols;    // by symbol
  int32_t goal_values; // one cell for each variable of the goal
  int32_t open_count;  // the cells up to here are to be found
  // From `open_count` on, cell open_count + i holds i. Looking up there joins two arguments into
  // one number, so that an operation of any arity is a few binary lookups.
  int32_t total_count;
} Layout;

// Looks up cell `base + left * size + right`, where `left` and `right` are read from registers.
typedef struct {
  int32_t base;
  uint32_t left;
  uint32_t right;
  bool left_is_joined; // and so may be larger than any element
} Lookup;

typedef struct {
  uint32_t left; // registers
  uint32_t right;
  bool wants_equal;
} Literal;

// Register 0 holds zero. The variables follow, and then the result of each lookup in order.
typedef struct {
  uint32_t variable_count;
  VEC(Lookup) lookups;
  VEC(Literal) literals; // at least one must hold
} Clause;

static inline uint32_t clause_first_result(const Clause *clause) {
  return 1 + clause->variable_count;
}

// The tables must fit.
Layout layout_new(Arena *arena, const Signature *signature, uint32_t size, uint32_t goal_variables);

Clause clause_of_law(Arena *arena, const Layout *layout, const Law *law);

typedef VEC(Clause) Clauses;

// Adds clauses without variables, which say that the goal fails at the values in its own cells.
void clauses_deny_goal(Arena *arena, const Layout *layout, const Law *goal, Clauses *clauses);
