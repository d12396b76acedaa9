// Compiles and audits Lean modules, each once, in sandboxes under one scratch folder.
// All functions but the first and the last may be used from several threads.
#pragma once

#include "support/json/json.h"
#include "verify/tools/lean/module.h"

#include <stdatomic.h>

typedef struct {
  bool sandboxed;
  bool trusts_build;
  Paths hidden;   // the user's secrets
  double seconds; // for each run of Lean; 0 for a limit that grows with the source
  int threads;
  const atomic_bool *cancelled;
} LeanSettings;

typedef enum {
  LEAN_AUDITED, // it compiles, and the kernel has replayed it
  LEAN_FAULTY,
  LEAN_UNDECIDED,
  LEAN_TIMED_OUT,
  LEAN_BAD_STATEMENT,
} LeanOutcome;

typedef struct {
  LeanOutcome outcome;
  Diagnostics diagnostics; // with an error, unless it is audited
  // If audited, an array of Audit.lean's `Finding`: name, kind, line, column, type, axioms, answer
  // and fault. The axioms are yet to be judged.
  const Json *findings;
} LeanReport;

typedef struct LeanWorkshop LeanWorkshop;

// Borrows what the settings point to.
LeanWorkshop *lean_workshop_open(const LeanSettings *settings);
const LeanSettings *lean_workshop_settings(const LeanWorkshop *workshop);
// Makes a source available to imports of `name`, in place of a file.
void lean_workshop_give(LeanWorkshop *workshop, Text name, Text source);
// See lean_module_load. Modules and reports last until the workshop is closed.
const LeanModule *lean_workshop_load(LeanWorkshop *workshop, const LeanSource *source,
                                     const LeanSource *statement);
const LeanReport *lean_workshop_audit(LeanWorkshop *workshop, const LeanModule *module);
void lean_workshop_close(LeanWorkshop *workshop); // may be given NULL

// The command that compiles the module, without the paths of this machine.
Paths lean_compile_command(Arena *arena, const LeanModule *module);
