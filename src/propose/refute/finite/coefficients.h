// Goes through the ways to give each argument of each symbol a coefficient in a ring, and stops at
// those under which some equations hold for f(x, y, ...) = a x + b y + ...
#pragma once

#include "propose/refute/finite/ring.h"

typedef struct CoefficientSearch CoefficientSearch;

// The hypotheses of the claim must be equations.
CoefficientSearch *coefficients_new(Arena *arena, const Claim *claim);
// Starts again, in this ring, which it borrows.
void coefficients_restart(CoefficientSearch *search, const Ring *ring);
// The next solution: the coefficients of the first symbol's arguments, then of the second's, and so
// on, valid until the next call. NULL if there is no more, or if the budget has ended.
const uint8_t *coefficients_next(CoefficientSearch *search, Budget *budget);
