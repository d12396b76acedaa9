// The values of JSON Schema's `format`.
#pragma once

#include "language/grammar/pattern.h"

typedef struct Format Format;

// NULL for a format that is not known.
const Format *format_compile(Compilation *compilation, Text name, Place place);
bool format_matches(const Format *format, Matching *matching, Text text);
