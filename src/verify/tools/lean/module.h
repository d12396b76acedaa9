// Lean modules, and the graph of their imports. Loading reads files, and runs nothing of theirs.
#pragma once

#include "support/base/map.h"
#include "verify/tools/lean/project.h"
#include "verify/tools/lean/toolchain.h"

// The name of a module that nothing imports. A candidate shares it with its statement, so that
// their private names agree.
#define LEAN_MAIN "Main"

typedef enum {
  ORIGIN_SOURCE,  // compiled and audited here
  ORIGIN_BUILD,   // the project's own, trusted as Lake built it
  ORIGIN_PACKAGE, // trusted as it was built
} LeanOrigin;

typedef struct LeanModule LeanModule;
typedef VEC(const LeanModule *) LeanModules;

// Immutable once loaded.
struct LeanModule {
  const char *name;
  const char *stem; // the name as a path
  LeanOrigin origin;
  Text source;       // unless it is a package's
  const char *built; // the library that holds it, unless it is compiled here
  Paths options;
  LeanModules imports; // but for the toolchain's
  const LeanProject *project;
  const LeanToolchain *toolchain;
  const LeanModule *statement; // that it must prove, or NULL
  bool is_statement;
  const Diagnostic *obstacle; // why it cannot be checked here, or NULL
};

// Start from `{.arena}`. One thread uses it at a time, and its modules live in the arena.
typedef struct {
  Arena *arena;
  bool trusts_build; // imports come from the project's build, where that is up to date
  Map given;         // sources by module name, which stand in for files
  Map sites;
  Map modules;
} LeanLoader;

// Where a source came from. Without a path it has no project, and can import only what is `given`.
typedef struct {
  Text text;
  const char *path;   // or NULL
  const char *folder; // that the user named, and that stands in for a project; or NULL
  const char *name;   // NULL for the name that its path gives it
} LeanSource;

// Copies what it keeps. `statement` may be NULL.
const LeanModule *lean_module_load(LeanLoader *loader, const LeanSource *source,
                                   const LeanSource *statement);
// The name that a module has from its path.
const char *lean_module_name(Arena *arena, const LeanSource *source);
// All that the module imports, directly or not, each after its own imports.
LeanModules lean_module_closure(Arena *arena, const LeanModule *module);
