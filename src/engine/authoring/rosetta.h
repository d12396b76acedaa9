// One sentence of prose, or one line of simple code, as an AISP statement.
#pragma once

#include "support/base/text.h"

// NULL data unless the rules account for every word of it.
Text rosetta_translate(Arena *arena, Text sentence);
