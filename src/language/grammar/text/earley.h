// General context-free parsing: choice has no order, and left recursion and ambiguity are welcome.
// Time is linear for the grammars of real protocols, and at worst cubic.
#pragma once

#include "language/grammar/text/network.h"
#include "language/grammar/text/parse.h"

// The start rule must match the whole text. Of several derivations, the one given prefers earlier
// choices and longer repetitions. Allocates in `arena`.
Parse earley_parse(const Network *network, Letters letters, Matching *matching, Arena *arena);
