// A hash map from bytes to a pointer or a number.
#pragma once

#include "support/base/text.h"

typedef union {
  void *pointer;
  const void *constant;
  uint64_t number;
} MapValue;

typedef struct {
  Text key; // NULL data marks a free slot
  uint64_t hash;
  MapValue value;
} MapSlot;

// A zeroed Map is empty. It lives in the arena given to map_insert.
typedef struct {
  MapSlot *slots;
  size_t count;
  size_t capacity;
} Map;

// The bytes of a variable or an array without padding, as a key.
#define KEY_OF(value) ((Text){(const char *)&(value), sizeof(value)})

// The key's value, or NULL. Valid until the next insertion.
MapValue *map_find(const Map *map, Text key);
// The key's value. A new key is copied, and its value starts as zero. `added` may be NULL.
MapValue *map_insert(Arena *arena, Map *map, Text key, bool *added);
