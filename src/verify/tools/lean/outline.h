// What a Lean source seems to import and declare, found without running Lean. Macros can hide or
// feign a declaration, so an outline is advice: it orders work and draws graphs.
#pragma once

#include "support/base/text.h"
#include "support/base/vec.h"

typedef VEC(Text) LeanNames;

typedef struct {
  Text name;  // with its namespace
  Text kind;  // the keyword: "theorem", "def" and so on
  Text space; // the namespace that is open there
  size_t line;
  LeanNames mentions; // the identifiers of its statement and body, as written
} LeanHeading;

typedef VEC(LeanHeading) LeanHeadings;

// Both borrow from `source`.
LeanNames lean_outline_imports(Arena *arena, Text source);
LeanHeadings lean_outline_headings(Arena *arena, Text source);
