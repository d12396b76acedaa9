// Parsing expression grammars, in time linear in the text.
#pragma once

#include "language/grammar/text/parse.h"

// Fails the compilation if a parse might never end: on left recursion, or a loop around something
// that can match nothing. The rules must be linked.
bool packrat_check(const Rules *rules);

// The start rule must match the whole text. Allocates in `arena`.
Parse packrat_parse(const Rule *start, Letters letters, bool derives, Matching *matching,
                    Arena *arena);
