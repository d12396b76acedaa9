// Ordered rewriting: the indexed rules, and normal forms under them.
#pragma once

#include "propose/prove/index.h"
#include "support/base/vec.h"

typedef VEC(Rewrite) Trace;

typedef enum {
  REWRITE_ORIENTED, // cheap: only the rules whose instances need no comparing
  REWRITE_ORDERED,  // also the decreasing instances of equations
} RewriteMode;

typedef struct {
  Arena *arena;
  Order order;
  Index oriented, unoriented;
  size_t capacity; // in cells, of `work` and of `contractum`
  Cell *work, *contractum;
  const Cell **bindings; // a stack
  size_t step_count;     // of the last normalisation
  uint64_t ticks;
} Rewriter;

// The rewriter must not move afterwards. Terms may grow to `capacity` cells.
void rewriter_init(Rewriter *rewriter, Arena *arena, Order order, size_t capacity);

void rewriter_add(Rewriter *rewriter, Rule *rule);
void rewriter_remove(Rewriter *rewriter, const Rule *rule);

// Whether `rule`, whose left side is `term` under `bindings`, makes that term smaller.
bool rewriter_decreases(Rewriter *rewriter, const Rule *rule, const Cell *term,
                        const Cell *const *bindings);

// Whether a strictly oriented rule rewrites a proper subterm of `term`.
bool rewriter_reduces_inside(Rewriter *rewriter, const Cell *term);

// Whether `left = right` is an instance of an unoriented equation.
bool rewriter_has_equation(Rewriter *rewriter, const Cell *left, const Cell *right);

// The innermost normal forms of `count` consecutive terms, valid until the next call; or NULL if
// they outgrow the capacity. Appends the steps taken to `trace`, unless that is NULL.
Cell *rewriter_normalise(Rewriter *rewriter, const Cell *terms, size_t count, RewriteMode mode,
                         Trace *trace);
