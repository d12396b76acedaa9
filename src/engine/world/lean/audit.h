// Answering for a Lean module, or for some of its declarations.
#pragma once

#include "engine/world/world.h"
#include "verify/boundary/lean_door.h"

// A workshop that lasts as long as the call, and hides the user's book and key from the sandbox.
LeanWorkshop *call_lean_workshop(Call *call, Arena *arena);

// One answer for the file, with a verdict for each declaration in it.
void lean_answer_module(Subject *subject, LeanCase *lean, const LeanModule *module);
// One answer for each of the names. What is remembered waits for review.
void lean_answer_declarations(Subject *subject, LeanCase *lean, const LeanModule *module,
                              const Json *names);
