// An installed Lean, and the auditor that is built for it.
#pragma once

#include "support/base/diagnostic.h"

typedef struct {
  const char *prefix;  // holds bin/lean
  const char *library; // holds Init.olean
  Text version;        // as `lean --version` prints it
} LeanToolchain;

// `lean` on PATH, else the one that `make test` installs. If `wanted`, the text of a lean-toolchain
// file, names another version, then that one among elan's. NULL, with a `lean-missing-toolchain`
// error that says what to install, if there is none.
const LeanToolchain *lean_toolchain_find(Arena *arena, Text wanted, Diagnostics *diagnostics);

// The program made from Audit.lean by this toolchain. It is built on first use, and kept in the
// user's cache or, failing that, in `scratch`. NULL on an error.
const char *lean_auditor_provide(Arena *arena, const LeanToolchain *toolchain, const char *scratch,
                                 Diagnostics *diagnostics);
