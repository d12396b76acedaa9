// Runs `decide`: reads the call's problems, decides them on all cores, and answers in their order.
#pragma once

#include "engine/world/call.h"

extern const Option decide_options[];

void decide_batch(Call *call);
