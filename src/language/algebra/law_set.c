// Indexing a list of laws by key.
#include "language/algebra/law_set.h"

#include "language/algebra/notation.h"

uint32_t law_set_find(const LawSet *set, const Law *law) {
  const ClaimKey key = law_key(set->signature, law);
  const MapValue *place = map_find(&set->places, KEY_OF(key));
  Arena scratch = {};
  const bool found = place && law_variant(&scratch, law, &set->laws[place->number], NULL, NULL);
  arena_free(&scratch);
  return found ? (uint32_t)place->number : NO_LAW;
}

static const uint32_t *find_duals(Arena *arena, const LawSet *set) {
  uint32_t *duals = NEW_ARRAY(arena, uint32_t, set->count);
  Arena scratch = {};
  for (uint32_t i = 0; duals && i < set->count; i++) {
    const Law dual = law_mirror(&scratch, &set->laws[i]);
    if ((duals[i] = law_set_find(set, &dual)) == NO_LAW)
      duals = NULL;
    arena_reset(&scratch);
  }
  arena_free(&scratch);
  return duals;
}

LawSet law_set_new(Arena *arena, const Signature *signature, Laws laws) {
  ClaimKey *keys = NEW_ARRAY(arena, ClaimKey, laws.count);
  LawSet set = {signature, laws.items, (uint32_t)laws.count, keys, .duals = NULL};
  for (uint32_t i = 0; i < set.count; i++) {
    keys[i] = law_key(signature, &laws.items[i]);
    bool added;
    MapValue *place = map_insert(arena, &set.places, KEY_OF(keys[i]), &added);
    if (added)
      place->number = i;
  }
  set.fingerprint =
      (ClaimKey){text_hash((Text){(const char *)keys, set.count * sizeof *keys}), set.count};
  set.duals = find_duals(arena, &set);
  return set;
}

void law_write_name(Buffer *out, const Signature *signature, const Law *law) {
  const int64_t number = law_number(signature, law);
  if (number)
    buffer_printf(out, "E%lld", (long long)number);
  else
    law_write(out, signature, law);
}
