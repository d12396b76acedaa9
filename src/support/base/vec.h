// Growable arrays of any type.
//
//   VEC(int) numbers = {};
//   vec_push(arena, &numbers, 7);
//   VEC_EACH(number, numbers) sum += *number;
//
// With a NULL arena the items live on the heap, until vec_free. Growth moves the items.
#pragma once

#include "support/base/arena.h"

#include <stdlib.h>

#define VEC(Type)                                                                                  \
  struct {                                                                                         \
    Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                  \
    size_t count;                                                                                  \
    size_t capacity;                                                                               \
  }

// Returns the items, moved to a block for at least `wanted` of them.
void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t wanted, size_t item_size);

#define vec_reserve(arena, vec, wanted)                                                            \
  ((wanted) > (vec)->capacity                                                                      \
       ? (void)((vec)->items =                                                                     \
                    vec_grow(arena, (vec)->items, &(vec)->capacity, wanted, sizeof *(vec)->items)) \
       : (void)0)

// The item is computed before the array grows, so it may read or push to the same array.
#define vec_push(arena, vec, ...)                                                                  \
  do {                                                                                             \
    typeof(*(vec)->items) pushed_item = (__VA_ARGS__);                                             \
    vec_reserve(arena, vec, (vec)->count + 1);                                                     \
    (vec)->items[(vec)->count++] = pushed_item;                                                    \
  } while (0)

#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])

#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

// qsort, for an array that may be empty.
#define vec_sort(vec, compare)                                                                     \
  ((vec)->count ? qsort((vec)->items, (vec)->count, sizeof *(vec)->items, compare) : (void)0)

// Visits each item through the pointer `item`. The array must not grow meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): a declarator
#define VEC_EACH(item, vec)                                                                        \
  for (typeof(*(vec).items) *item = (vec).items; item && item < (vec).items + (vec).count; item++)
// NOLINTEND(bugprone-macro-parentheses)
