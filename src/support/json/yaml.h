// YAML into the value tree, by the core schema of YAML 1.2: `no` and `on` are strings.
#pragma once

#include "support/json/json.h"

// An array of the stream's documents. Empty ones are left out, and a stream with none other holds
// one null. Merge keys are applied. Whatever JSON cannot hold is an error, and so are duplicate
// keys and input past the limits of size and nesting, with aliases counted as what they stand for.
// NULL on an error.
const Json *yaml_read(Arena *arena, Text text, Diagnostics *diagnostics);
