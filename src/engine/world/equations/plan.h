// What a search would do, for --dry-run: the root signals, the first trials and the curriculum.
#pragma once

#include "engine/world/answer.h"
#include "engine/world/equations/decider.h"

// The decision is open, and its episode is ready to run.
void plan_describe(const Decision *decision, Answer *answer);
