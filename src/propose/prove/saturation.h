// Refuting by completion: when nothing is left to infer, the normal forms are a model.
#pragma once

#include "propose/prove/strategy.h"
#include "propose/route/route.h"

// Whether a model of normal forms can settle the claim, as convergent.h says.
bool saturation_applies(const Claim *claim);

// Completes the hypotheses, or their mirror images, within `budget`, and proposes the model if the
// completion ends. True if another strategy could not give more.
bool refute_by_saturation(Attempt *attempt, const Strategy *strategy, bool mirrored,
                          Budget *budget);
