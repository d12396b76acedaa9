// The real Lean, for tests. Each function skips the test where Lean is not installed.
#pragma once

#include "tests/support/harness.h"

#include "language/certificate/certificate.h"

// The path of `lean`.
const char *require_lean(void);
// Lean must compile the text with no message, and find only the standard axioms under the theorems
// named in `theorems`, which are separated by spaces.
void assert_lean_compiles(Text text, const char *theorems);
// The same for one file with a theorem for each certificate, which has one goal.
void assert_lean_accepts(const Certificate *const *certificates, size_t count);
