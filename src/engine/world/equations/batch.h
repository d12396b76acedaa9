// Runs `decide`: reads the call's problems, decides them on all cores, and answers in their order.
#pragma once

#include "engine/world/call.h"

extern const Option decide_options[];

void decide_batch(Call *call);
// The same from the book alone, which it leaves as it is.
void recall_batch(Call *call);
