// Tests that let completion do without an equation. Each takes its two consecutive sides.
#pragma once

#include "propose/prove/rewrite.h"

// Whether one use of an unoriented equation, in whichever direction, joins the sides.
bool is_subsumed(Rewriter *rewriter, const Cell *sides);

// Whether every ground instance joins, by cases on how the variables compare (Martin and Nipkow).
// The variables are numbered below `variable_count`. Equations with many variables answer false.
bool is_ground_joinable(Rewriter *rewriter, const Cell *sides, unsigned variable_count);

// Whether the sides differ only in the order and bracketing of arguments, under the symbols that
// `is_ac` marks as associative and commutative. It compares hashes, so it may very rarely err.
bool is_ac_trivial(const bool *is_ac, const Cell *sides);
