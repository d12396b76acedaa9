// The prover as routes use it: one strategy on one attempt.
#pragma once

#include "propose/prove/strategy.h"
#include "propose/route/route.h"

// Searches under the attempt's budget, and proposes a proof of the goals that it reached.
RouteEnd prove(Attempt *attempt, const Strategy *strategy);
