// An open-addressed table from a part of a grammar and a place to an outcome.
#include "language/grammar/memo.h"

#include "support/base/random.h"

enum {
  FIRST_CAPACITY = 64,
  PLACE_SHIFT = 24
};

struct MemoEntry {
  const void *part; // NULL in a free entry
  uintptr_t place;
  size_t outcome;
};

// The entry for this key, or the free one where it belongs.
static MemoEntry *find(const Memo *memo, const void *part, uintptr_t place) {
  const size_t mask = memo->capacity - 1;
  Random scrambler = {(uintptr_t)part ^ (place << PLACE_SHIFT)};
  for (size_t i = random_next(&scrambler) & mask;; i = (i + 1) & mask) {
    MemoEntry *entry = &memo->entries[i];
    if (!entry->part || (entry->part == part && entry->place == place)) {
      return entry;
    }
  }
}

bool memo_get(const Memo *memo, const void *part, uintptr_t place, size_t *outcome) {
  if (memo->count == 0) {
    return false;
  }
  const MemoEntry *entry = find(memo, part, place);
  *outcome = entry->outcome;
  return entry->part != NULL;
}

static void grow(Memo *memo, Arena *arena) {
  const Memo old = *memo;
  memo->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
  memo->entries = NEW_ARRAY(arena, MemoEntry, memo->capacity);
  for (size_t i = 0; i < old.capacity; i++) {
    if (old.entries[i].part) {
      *find(memo, old.entries[i].part, old.entries[i].place) = old.entries[i];
    }
  }
}

void memo_put(Memo *memo, Arena *arena, const void *part, uintptr_t place, size_t outcome) {
  if (2 * memo->count >= memo->capacity) {
    grow(memo, arena);
  }
  MemoEntry *entry = find(memo, part, place);
  memo->count += entry->part == NULL;
  *entry = (MemoEntry){.part = part, .place = place, .outcome = outcome};
}
