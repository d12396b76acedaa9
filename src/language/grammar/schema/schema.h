// JSON Schema, compiled.
#pragma once

#include "language/grammar/compilation.h"
#include "language/grammar/matching.h"

typedef struct Schema Schema;

// NULL after failing the compilation.
const Schema *schema_compile(Compilation *compilation);
// Explains a rejection.
bool schema_match(const Schema *schema, Matching *matching, const Json *value);
