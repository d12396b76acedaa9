// Shared libraries that are loaded on first use, because linking them would slow every start.
#pragma once

#include "support/base/diagnostic.h"

// Fills `functions`, a struct of function pointers, from the names, which have spaces between them.
// The library stays loaded. False, with an error that names the Debian package, if it is missing.
bool library_load(const char *file, const char *package, const char *names, void *functions,
                  Diagnostics *diagnostics);
