// Running code that is not trusted, under bubblewrap. It has no network and no capabilities, sees
// no other process, and of our files sees only the system's programs and the folders named here.
#pragma once

#include "support/os/file.h"
#include "support/os/process.h"

// Absolute paths, which are the same inside.
typedef struct {
  Paths readable;
  const char *writable; // or NULL
  Paths hidden;         // files and folders that stay unseen even below a readable one
} Sandbox;

// The process's `folder`, if it has one, must be visible. A signal that ends the program is
// reported as the exit status 128 plus its number.
ProcessResult sandbox_run(Arena *arena, const Sandbox *sandbox, const Process *process);

// Whether a sandbox can start here. If not, reports a `no-sandbox` error that names the fix.
bool sandbox_available(Diagnostics *diagnostics);

// The absolute path of a new private folder under $TMPDIR, for folder_remove. NULL on an error.
const char *scratch_folder_make(Arena *arena, Diagnostics *diagnostics);
