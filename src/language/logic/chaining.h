// The AISP guide's bounded `prove`: backward chaining through rules, with no theory and no solver.
#pragma once

#include "language/logic/expr.h"
#include "support/base/budget.h"

// Whether the goal follows from the formulas by instances of their implications alone.
// False says nothing.
bool chaining_proves(Arena *arena, Exprs rules, const Expr *goal, Budget *budget);
