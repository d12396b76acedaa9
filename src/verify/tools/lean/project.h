// The place where a Lean source lives: a Lake project, or a plain folder. Its lakefile is never
// run.
#pragma once

#include "support/os/file.h"

typedef struct {
  const char *name;
  const char *revision; // or NULL
  const char *library;  // its compiled modules
} LeanPackage;

typedef struct {
  const char *root;
  bool is_marked;            // by a lakefile or a lean-toolchain file
  Text toolchain;            // what lean-toolchain says
  const char *library;       // its own compiled modules, or NULL
  VEC(LeanPackage) packages; // those of lake-manifest.json that are built
} LeanProject;

// The nearest marked folder from `folder` upwards, or NULL. Paths are absolute, without links.
const char *lean_project_root(Arena *arena, const char *folder);
LeanProject lean_project_read(Arena *arena, const char *root);
// The commit that Git has checked out at or above the folder, or NULL.
const char *lean_project_revision(Arena *arena, const char *folder);
// The -D options with which Lake last built the module.
Paths lean_project_options(Arena *arena, const LeanProject *project, const char *module_path);

// A/B for the name A.B.
const char *lean_module_path(Arena *arena, Text name);

// The bytes of a project's file, with NULL data if there is none. A link must lead to a name that
// ends in the same way, so that a project cannot have us read the user's other files.
Text lean_project_file(Arena *arena, const char *path, const char *ending);
