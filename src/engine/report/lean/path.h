// The links of a chain, applied one after another.
#pragma once

#include "engine/report/lean/bridge.h"
#include "language/certificate/chain.h"

// Writes a `have` line for each link, named by `stem` and a number. Returns what the last link
// proves, or the facts themselves if the path is empty.
Facts lean_follow(Lean *lean, Path path, Facts facts, const char *stem);
