// CDDL (RFC 8610 and RFC 9165), compiled.
#pragma once

#include "language/grammar/compilation.h"
#include "language/grammar/matching.h"

typedef struct Cddl Cddl;

// The start rule's type. NULL after failing the compilation.
const Cddl *cddl_compile(Compilation *compilation);
// Explains a rejection.
bool cddl_match(const Cddl *type, Matching *matching, const Json *value);
