// Making a rewrite proof shorter. The result is a proposal like any other.
#pragma once

#include "language/certificate/proof.h"
#include "propose/route/route.h"

// A chain of n rewrites joins n equations, which takes n − 1 inferences, and at least one.
size_t proof_inferences(const Proof *proof, size_t goal_count);

// Searches until the budget ends. The certificate is a proof of one goal; it is given back if
// nothing shorter is found.
const Certificate *proof_shorten(Arena *arena, const Certificate *certificate, Budget *budget,
                                 uint64_t seed);
