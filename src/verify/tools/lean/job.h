// The work on one module: two runs, each in a sandbox of its own. Lean compiles the source, which
// runs its code. Then the auditor reads the result as data.
#pragma once

#include "verify/tools/lean/workshop.h"

typedef struct LeanJob LeanJob;

struct LeanJob {
  Arena arena;
  const LeanModule *module;
  const LeanSettings *settings;
  const char *folder;           // its own, and not made yet
  VEC(const LeanJob *) imports; // for the closure, less the modules of packages
  LeanReport report;
};

// Each returns false after setting the report's outcome.

// Needs the imports to be audited.
bool lean_job_compile(LeanJob *job);
// Needs the job and its `statement`, which may be NULL, to be compiled.
bool lean_job_audit(LeanJob *job, const char *auditor, const LeanJob *statement);
bool lean_job_fail(LeanJob *job, LeanOutcome outcome, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);
