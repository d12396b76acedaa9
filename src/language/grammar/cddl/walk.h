// The state of matching one value against CDDL. Private to this folder.
#pragma once

#include "language/grammar/cddl/node.h"
#include "language/grammar/memo.h"

typedef enum {
  MISS_OF_TYPE,  // the value is not of that type
  MISS_OF_ENTRY, // the map or array lacks that entry
  MISS_OF_PLACE, // nothing allows the value there
} MissKind;

// Of all the ways in which a match failed, the one that got furthest into the text is reported.
typedef struct {
  MissKind kind;
  const Cddl *expected;
  const Json *value;
  size_t reach;
} Miss;

typedef struct {
  Matching *matching;
  Miss miss;
  Memo memo;
} CddlWalk;

bool cddl_type_matches(CddlWalk *walk, const Cddl *type, const Json *value);
// The same for a value that is no part of the subject, such as a key or a length.
bool cddl_matches_aside(CddlWalk *walk, const Cddl *type, const Json *value);
// For a map type or an array type.
bool cddl_container_matches(CddlWalk *walk, const Cddl *type, const Json *value);
// Returns false.
bool cddl_miss(CddlWalk *walk, Miss miss);
