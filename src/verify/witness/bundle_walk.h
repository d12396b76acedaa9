// Going through the volumes of a .proof file on several cores, in bounded memory.
#pragma once

#include "verify/witness/bundle.h"

typedef struct {
  int jobs;
  void *context;
  // For each volume that passes core verification, from any thread. May be NULL.
  const void *(*work)(void *context, const Bundle *bundle, Arena *arena);
  // One at a time, in order, and none after a volume that fails.
  void (*deliver)(void *context, const Bundle *bundle, const void *result, Arena *arena);
} BundleWalk;

// Returns why the file is not whole and authentic, or NULL. The reason lives in `arena`, which is
// not used while the walk's functions run.
const char *bundle_walk(Arena *arena, Text file, const BundleWalk *walk);
