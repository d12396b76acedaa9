// Diagnostics as a SARIF 2.1.0 log, from which CI services annotate source lines.
#pragma once

#include "support/base/diagnostic.h"

// A zeroed log is empty. It copies what it is given.
typedef struct {
  Buffer results;
  VEC(const char *) rules; // the codes seen
} Sarif;

void sarif_add(Sarif *log, const Diagnostic *diagnostic);
// Writes the whole log as one line, and frees it.
void sarif_finish(Sarif *log, Buffer *out);
