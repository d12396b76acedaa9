// Checking the files of a call, each in its own world.
#pragma once

#include "engine/world/world.h"

// Delivers the answers one at a time, in the order of the arguments.
void check_subjects(Call *call, void (*deliver)(void *context, Answer *answer), void *context);
