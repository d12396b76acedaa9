// Cayley tables as people paste them: rows of numbers from 0 or from 1, nested lists, or any names
// under a header row.
#pragma once

#include "language/certificate/certificate.h"
#include "language/certificate/model/tables.h"

typedef struct {
  Tables tables;
  const Text *names; // of the elements, as they were written
} Cayley;

bool cayley_read(Arena *arena, Text text, Cayley *cayley, Diagnostics *diagnostics);

// An unchecked certificate from a table, or from an array with one for each operation. NULL if it
// is malformed or breaks no goal, and `*fault` says so.
const Certificate *table_proposal(Arena *arena, const Claim *claim, const Json *table,
                                  const char **fault);
