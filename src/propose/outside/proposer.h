// A program of the user's choice, such as a model behind a script, that is given a question as
// JSON on its standard input and prints an answer. The answer is only a proposal.
#pragma once

#include "support/json/json.h"
#include "support/os/process.h"

typedef struct Proposer Proposer;

// Splits the command into words at spaces, keeping together what is inside '' or "", and finds its
// program. No shell sees it. NULL, with a `proposer` error, if that fails.
const Proposer *proposer_open(Arena *arena, const char *command, Diagnostics *diagnostics);

// Runs the program once, until the budget's deadline or cancellation, with the user's environment
// less our own variables. `reply` is what it printed. False, with a `proposer` error, if it failed.
// May be called from several threads.
bool proposer_ask(Arena *arena, const Proposer *proposer, const Json *question,
                  const Budget *budget, Text *reply, Diagnostics *diagnostics);
