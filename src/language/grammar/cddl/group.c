// Matches groups against the items of an array or the members of a map. As RFC 8610 says,
// occurrences are greedy, and of several choices the first that fits is taken.
#include "language/grammar/cddl/walk.h"
#include "support/base/bits.h"

typedef enum {
  FITS,
  MISFITS,
  CUT, // a key matched, its value did not, and no later entry may take it
} Fit;

typedef struct {
  CddlWalk *walk;
  const Json *container;
  bool is_map;
  size_t taken_count;
  uint64_t *taken;   // a map's members
  uint32_t *trail;   // the same, in the order in which they were taken
  size_t first_free; // every member before it is taken
} Cursor;

static Fit group_fits(Cursor *cursor, const Cddl *group, bool must_finish);

static const Json *value_at(const Cursor *cursor, size_t index) {
  const Json *container = cursor->container;
  if (container->kind == JSON_OBJECT)
    return &container->members[index].value;
  return cursor->is_map ? json_get(&container->items[index], "value") : &container->items[index];
}

static Json key_at(const Cursor *cursor, size_t index) {
  const Json *container = cursor->container;
  return container->kind == JSON_OBJECT ? json_text(container->members[index].key)
                                        : *json_get(&container->items[index], "key");
}

static void take_member(Cursor *cursor, size_t index) {
  bits_add(cursor->taken, index);
  cursor->trail[cursor->taken_count++] = (uint32_t)index;
  while (cursor->first_free < cursor->container->count &&
         bits_has(cursor->taken, cursor->first_free))
    cursor->first_free++;
}

static void give_back(Cursor *cursor, size_t count) {
  while (cursor->is_map && cursor->taken_count > count) {
    const size_t index = cursor->trail[--cursor->taken_count];
    bits_remove(cursor->taken, index);
    cursor->first_free = MIN(cursor->first_free, index);
  }
  cursor->taken_count = count;
}

static Fit lacks(Cursor *cursor, const Cddl *entry) {
  const size_t count = cursor->taken_count;
  const Json *last = !count
                         ? cursor->container
                         : value_at(cursor, cursor->is_map ? cursor->trail[count - 1] : count - 1);
  cddl_miss(cursor->walk,
            (Miss){MISS_OF_ENTRY, entry, cursor->container, last->offset + (size_t)1});
  return MISFITS;
}

static Fit members_fit(Cursor *cursor, const Cddl *entry) {
  const Cddl *type = entry->parts.items[0], *key_type = entry->parts.items[1];
  const bool is_word = key_type->kind == CDDL_VALUE && key_type->value.cbor == CBOR_ITEM_NONE &&
                       cursor->container->kind == JSON_OBJECT;
  uint64_t count = 0;
  for (size_t i = cursor->first_free; i < cursor->container->count && count < entry->most &&
                                      matching_spend(cursor->walk->matching, 1);
       i++) {
    const Json key = key_at(cursor, i);
    if (bits_has(cursor->taken, i) || !(is_word ? text_equal(key.text, key_type->value.text)
                                                : cddl_matches_aside(cursor->walk, key_type, &key)))
      continue;
    if (cddl_type_matches(cursor->walk, type, value_at(cursor, i))) {
      take_member(cursor, i);
      count++;
    } else if (entry->is_cut) {
      return CUT;
    }
  }
  return count >= entry->least ? FITS : lacks(cursor, entry);
}

static Fit repetition_fits(Cursor *cursor, const Cddl *entry) {
  for (uint64_t count = 0; count < entry->most; count++) {
    const size_t before = cursor->taken_count;
    const Fit fit = group_fits(cursor, entry->parts.items[0], false);
    if (fit != FITS)
      return count >= entry->least && fit != CUT ? FITS : fit;
    if (cursor->taken_count == before)
      break;
  }
  return FITS;
}

// In a map, whose members have no order, an entry that takes any number of keys must come last.
static bool is_wildcard(const Cursor *cursor, const Cddl *entry) {
  entry = cddl_meaning(entry);
  return cursor->is_map && entry->kind == CDDL_ENTRY && entry->parts.count > 1 && entry->most > 1;
}

static Fit sequence_fits(Cursor *cursor, const Cddl *sequence, bool must_finish) {
  size_t left = sequence->parts.count;
  for (int wildcards = 0; wildcards < 2; wildcards++)
    VEC_EACH (part, sequence->parts) {
      const Fit fit = is_wildcard(cursor, *part) == wildcards
                          ? group_fits(cursor, *part, --left == 0 && must_finish)
                          : FITS;
      if (fit != FITS)
        return fit;
    }
  return FITS;
}

static Fit parts_fit(Cursor *cursor, const Cddl *written, bool must_finish) {
  const Cddl *group = cddl_meaning(written);
  if (group->kind == CDDL_SEQUENCE)
    return sequence_fits(cursor, group, must_finish);
  if (group->kind == CDDL_ENTRY)
    return cursor->is_map && group->parts.count > 1 ? members_fit(cursor, group)
                                                    : repetition_fits(cursor, group);
  if (group->kind == CDDL_GROUP_CHOICE) {
    Fit worst = MISFITS;
    VEC_EACH (part, group->parts) {
      const Fit fit = group_fits(cursor, *part, must_finish);
      if (fit == FITS)
        return FITS;
      worst = MAX(worst, fit);
    }
    return worst;
  }
  if (cursor->is_map || cursor->taken_count == cursor->container->count)
    return lacks(cursor, written);
  return cddl_type_matches(cursor->walk, written, value_at(cursor, cursor->taken_count++))
             ? FITS
             : MISFITS;
}

static Fit group_fits(Cursor *cursor, const Cddl *group, bool must_finish) {
  if (!matching_enter(cursor->walk->matching))
    return CUT;
  const size_t before = cursor->taken_count;
  Fit fit = parts_fit(cursor, group, must_finish);
  if (fit == FITS && must_finish && cursor->taken_count < cursor->container->count) {
    const Json *extra = value_at(cursor, cursor->is_map ? cursor->first_free : cursor->taken_count);
    cddl_miss(cursor->walk, (Miss){MISS_OF_PLACE, group, extra, extra->offset});
    fit = MISFITS;
  }
  if (fit != FITS)
    give_back(cursor, before);
  cursor->walk->matching->depth--;
  return fit;
}

bool cddl_container_matches(CddlWalk *walk, const Cddl *type, const Json *value) {
  const bool is_map =
      value->cbor == CBOR_ITEM_MAP || (value->kind == JSON_OBJECT && value->cbor == CBOR_ITEM_NONE);
  if (type->kind == CDDL_MAP ? !is_map : is_map || value->kind != JSON_ARRAY)
    return false;
  size_t known;
  if (memo_get(&walk->memo, type, (uintptr_t)value, &known))
    return known;
  Matching *matching = walk->matching;
  Cursor cursor = {walk, value, .is_map = is_map};
  if (is_map) {
    cursor.taken = NEW_ARRAY(matching->arena, uint64_t, bits_words(value->count));
    cursor.trail = arena_reserve(matching->arena, value->count * sizeof *cursor.trail);
    budget_hold(matching->budget, matching->arena->bytes);
  }
  const uint64_t start = matching->budget->ticks;
  const bool fits = group_fits(&cursor, type->parts.items[0], true) == FITS;
  if (matching->budget->ticks - start >= MEMO_WORTHWHILE)
    memo_put(&walk->memo, matching->arena, type, (uintptr_t)value, fits);
  return fits;
}
