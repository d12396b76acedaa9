// Backtracking search for the finite models of a theory at one size. Symmetry is broken by the
// least number heuristic: of the elements that no choice has mentioned, only one is tried.
#pragma once

#include "language/certificate/model/tables.h"
#include "propose/refute/finite/theory.h"

typedef struct TableSearch TableSearch;

typedef enum {
  STEP_FOUND,     // table_search_tables holds a model
  STEP_EXHAUSTED, // every model has been found since the restart, up to isomorphism
  STEP_PAUSED,    // by the budget, or by the limit on conflicts
} TableStep;

// About the ticks that table_search_new takes, or UINT64_MAX if the size is past the limits of a
// search.
uint64_t table_search_cost(const Theory *theory, uint32_t size);
// A search in the arena, for a size within the limits. It is ready to look for any model. No goal
// may have more than `goal_variables`.
TableSearch *table_search_new(Arena *arena, Budget *budget, const Theory *theory, uint32_t size,
                              uint32_t goal_variables);

// Starts again, for models that break the goal, or for any if it is NULL. Seed 0 tries the values
// in a fixed order. What was learnt about which cells are hard is kept.
void table_search_restart(TableSearch *search, const Law *goal, uint64_t seed);
// Goes on to the next model.
TableStep table_search_next(TableSearch *search, uint64_t conflict_limit);
// Valid until the search goes on.
const Tables *table_search_tables(const TableSearch *search);
