// Open addressing with linear probing, at most half full.
#include "support/base/map.h"

enum {
  SMALLEST_MAP = 8
};

static MapSlot *probe(const Map *map, Text key, uint64_t hash) {
  for (size_t i = hash;; i++) {
    MapSlot *slot = &map->slots[i & (map->capacity - 1)];
    if (!slot->key.data || (slot->hash == hash && text_equal(slot->key, key)))
      return slot;
  }
}

static void grow(Arena *arena, Map *map) {
  const Map old = *map;
  map->capacity = MAX(old.capacity * 2, SMALLEST_MAP);
  map->slots = NEW_ARRAY(arena, MapSlot, map->capacity);
  for (size_t i = 0; i < old.capacity; i++)
    if (old.slots[i].key.data)
      *probe(map, old.slots[i].key, old.slots[i].hash) = old.slots[i];
}

MapValue *map_find(const Map *map, Text key) {
  if (map->count == 0)
    return NULL;
  MapSlot *slot = probe(map, key, text_hash(key));
  return slot->key.data ? &slot->value : NULL;
}

MapValue *map_insert(Arena *arena, Map *map, Text key, bool *added) {
  if (map->count * 2 >= map->capacity)
    grow(arena, map);
  const uint64_t hash = text_hash(key);
  MapSlot *slot = probe(map, key, hash);
  const bool is_new = !slot->key.data;
  if (is_new) {
    *slot = (MapSlot){.key = text_copy(arena, key), .hash = hash};
    map->count++;
  }
  if (added)
    *added = is_new;
  return &slot->value;
}
