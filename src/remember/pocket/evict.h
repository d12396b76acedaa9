// Forgetting pockets. It happens only when asked for, and spares what is referred to.
#pragma once

#include "remember/pocket/pocket.h"

typedef struct {
  PocketIds doomed;
  PocketIds spared; // because a pocket that stays refers to them
} Eviction;

// Appends the pockets that were last put, read or given feedback before that time.
bool pockets_unused_since(Book *book, int64_t time, PocketIds *ids, Diagnostics *diagnostics);

Eviction eviction_plan(Book *book, PocketIds candidates, Diagnostics *diagnostics);
bool eviction_carry_out(Book *book, const Eviction *plan, Diagnostics *diagnostics);
