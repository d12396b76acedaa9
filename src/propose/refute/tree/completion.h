// The search for a tree magma: prove the hypotheses, and repair the rules wherever that fails.
#pragma once

#include "propose/refute/tree/learn.h"
#include "propose/route/route.h"

// A law that is added to the hypotheses, because it removes the special cases that squares cause.
typedef enum {
  SQUARES_FREE,
  SQUARES_ZERO,      // x ◇ x = 0
  SQUARES_IDEMPOTENT // x ◇ x = x
} Squares;

typedef struct {
  bool mirrored;
  Squares squares;
  Learning learning;
} TreeStrategy;

// Proposes a tree magma against the goals that fail in it.
RouteEnd tree_complete(Attempt *attempt, TreeStrategy strategy);
