// Approaching a hard claim by way of its continuation actions, each of which runs as an episode.
#pragma once

#include "engine/world/equations/episode.h"

// Runs each stage to the end of that round. A checked certificate for the target goes to its
// episode, and so do the stages' lemmas as hints.
void curriculum_run(Episode *target, int last_round);
