// Checking the files of a call, each in its own world.
#pragma once

#include "engine/world/world.h"

// Delivers the answers one at a time, in the order of the arguments.
void check_subjects(Call *call, void (*deliver)(void *context, Answer *answer), void *context);

typedef struct {
  const char *path;
  bool from_folder; // found in a folder, not named by the user
} Input;

typedef VEC(Input) Inputs;

// The call's arguments, with each folder replaced by the files in it that are wanted.
Inputs call_inputs(Call *call, bool (*is_wanted)(const char *path));
