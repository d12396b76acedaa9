// A claim's process memory, told and replayed.
#pragma once

#include "engine/world/answer.h"
#include "engine/world/equations/decider.h"

// Adds the alchemical trace of the claim's search to its answer, if the book remembers one.
void story_tell(Call *call, const Decision *decision, Answer *answer);

// Runs each recorded trial again, and answers whether it went the same way. False if the book
// remembers no search for the claim.
bool story_replay(Call *call, const Claim *claim);
