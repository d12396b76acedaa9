// Unification of flatterms from two facts, whose variables are kept apart by an offset.
#pragma once

#include "propose/prove/flatterm.h"

// A term whose variable n is the unifier's variable n + offset.
typedef struct {
  const Cell *term;
  unsigned offset;
} Shifted;

typedef struct {
  Shifted bindings[OVERLAP_VARIABLE_LIMIT]; // triangular; a NULL term is unbound
  int fuel;
  uint64_t ticks;
  bool gave_up; // some pair took too much work, and was reported as not unifiable
} Unifier;

// Finds the most general unifier of `a` and `b`, whose variables are below `variable_count`.
bool unify(Unifier *unifier, Shifted a, Shifted b, unsigned variable_count);

// Writes `term` under the last unifier found to `out`. Returns the cell after it, or NULL if it
// would pass `limit`.
Cell *unifier_apply(const Unifier *unifier, Shifted term, Cell *out, const Cell *limit);

// The same, with `filler` in place of the subterm `hole`. Stores where the filler went in `filled`.
Cell *unifier_apply_around(const Unifier *unifier, Shifted term, const Cell *hole, Shifted filler,
                           Cell *out, const Cell *limit, Cell **filled);
