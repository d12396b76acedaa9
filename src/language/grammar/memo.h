// Remembers how a part of a grammar fared at a place in a subject, so that backtracking does not
// pay for it twice. Only outcomes that took MEMO_WORTHWHILE steps are worth their memory: the rest
// are cheap to work out again, and matching stays linear.
#pragma once

#include "support/base/arena.h"

enum {
  MEMO_WORTHWHILE = 64
};

typedef struct MemoEntry MemoEntry;

// Starts zeroed, and lives in the arena given to memo_put.
typedef struct {
  MemoEntry *entries;
  size_t count, capacity;
} Memo;

bool memo_get(const Memo *memo, const void *part, uintptr_t place, size_t *outcome);
void memo_put(Memo *memo, Arena *arena, const void *part, uintptr_t place, size_t outcome);
