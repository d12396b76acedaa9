// What can be said of the smallest countermodels.
#pragma once

#include "engine/world/equations/decider.h"

// Replaces a false decision's model by one of the least size, if one is found in time. Returns the
// size below which the search was complete.
uint32_t decision_minimise(Decision *decision, Budget budget);
// The strongest exclusion that the kernel can check in about that time, or NULL.
const Evidence *claim_exclusion(Arena *arena, const Claim *claim, uint32_t most_size,
                                bool with_linear, double seconds);
