// The growth of arrays.
#include "support/base/vec.h"

#include <string.h>

enum {
  SMALLEST_CAPACITY = 4
};

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size) {
  const size_t old_bytes = *capacity * item_size;
  *capacity = MAX(MAX(wanted, *capacity * 2), SMALLEST_CAPACITY);
  if (!arena)
    return heap_resize(items, *capacity, item_size);
  void *moved = arena_reserve(arena, *capacity * item_size);
  return old_bytes ? memcpy(moved, items, old_bytes) : moved;
}
