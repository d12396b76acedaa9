// Reasoning in a finite carrier, where a map that is one-to-one is onto, and the other way round.
#pragma once

#include "propose/prove/completion.h"

// For each way to read `fact` as outer(inner(x)) = x, assumes inner(outer(x)) = x.
void assume_inversions(Completion *completion, const Fact *fact);
