// The files of other provers, and lists of axioms, as a call names them.
#pragma once

#include "engine/world/call.h"
#include "language/algebra/theory/theory_file.h"

// Includes are looked for beside the file, in the folders above it, and under $TPTP.
TheoryProblems call_read_theory(const Call *call, Arena *arena, TheoryDialect dialect,
                                const char *name, Text text, bool for_models,
                                Diagnostics *diagnostics);

// Each name is a law, a file with a law on each line, or a theory file. False, with located errors,
// on a failure.
bool call_read_axioms(Call *call, const char *const *names, size_t count, TheoryProblem *axioms,
                      Diagnostics *diagnostics);
