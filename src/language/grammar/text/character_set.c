// Sets of code points, as sorted ranges with a bitmap for ASCII.
#include "language/grammar/text/character_set.h"

#include "language/grammar/unicode.h"

#include <ctype.h>
#include <stdlib.h>

static int by_first(const void *left, const void *right) {
  const CharacterRange *a = left;
  const CharacterRange *b = right;
  return (a->first > b->first) - (a->first < b->first);
}

const CharacterSet *character_set_of(Arena *arena, CharacterRange *ranges, size_t count) {
  CharacterSet *set = NEW(arena, CharacterSet);
  set->ranges = ranges;
  if (count > 1) {
    qsort(ranges, count, sizeof *ranges, by_first);
  }
  for (size_t i = 0; i < count; i++) {
    const CharacterRange range = ranges[i];
    if (set->count == 0 || range.first > ranges[set->count - 1].last + 1) {
      ranges[set->count++] = range;
    } else if (range.last > ranges[set->count - 1].last) {
      ranges[set->count - 1].last = range.last;
    }
    for (uint32_t member = range.first; member <= range.last && member <= LAST_ASCII; member++) {
      bits_add(set->ascii, member);
    }
  }
  return set;
}

const CharacterSet *character_range(Arena *arena, uint32_t first, uint32_t last) {
  CharacterRange *range = NEW(arena, CharacterRange);
  *range = (CharacterRange){first, last};
  return character_set_of(arena, range, 1);
}

const CharacterSet *character_union(Arena *arena, const CharacterSet *const *sets, size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++) {
    total += sets[i]->count;
  }
  CharacterRange *ranges = NEW_ARRAY(arena, CharacterRange, total);
  size_t filled = 0;
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < sets[i]->count; j++) {
      ranges[filled++] = sets[i]->ranges[j];
    }
  }
  return character_set_of(arena, ranges, total);
}

const CharacterSet *character_complement(Arena *arena, const CharacterSet *set) {
  CharacterRange *gaps = NEW_ARRAY(arena, CharacterRange, set->count + 1);
  size_t count = 0;
  uint32_t next = 0;
  for (size_t i = 0; i < set->count; i++) {
    if (set->ranges[i].first > next) {
      gaps[count++] = (CharacterRange){next, set->ranges[i].first - 1};
    }
    next = set->ranges[i].last + 1;
  }
  if (next <= LAST_CODE_POINT) {
    gaps[count++] = (CharacterRange){next, LAST_CODE_POINT};
  }
  return character_set_of(arena, gaps, count);
}

const CharacterSet *character_difference(Arena *arena, const CharacterSet *set,
                                         const CharacterSet *removed) {
  const CharacterSet *outside[] = {character_complement(arena, set), removed};
  return character_complement(arena, character_union(arena, outside, COUNT_OF(outside)));
}

bool character_set_is_everything(const CharacterSet *set) {
  return set->count == 1 && set->ranges[0].first == 0 && set->ranges[0].last == LAST_CODE_POINT;
}

bool character_set_has_beyond_ascii(const CharacterSet *set, uint32_t character) {
  size_t low = 0;
  size_t high = set->count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    if (character > set->ranges[middle].last) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low < set->count && character >= set->ranges[low].first;
}

void character_write(Buffer *out, uint32_t character) {
  if (character == '\'') {
    buffer_add_string(out, "\"'\"");
  } else if (character <= LAST_ASCII && isprint((int)character)) {
    buffer_printf(out, "'%c'", (int)character);
  } else {
    buffer_printf(out, "U+%04X", character);
  }
}

void character_set_write(Buffer *out, const CharacterSet *set) {
  enum {
    MOST_RANGES_SHOWN = 16
  };
  if (character_set_is_everything(set)) {
    buffer_add_string(out, "any character");
    return;
  }
  for (size_t i = 0; i < set->count && i < MOST_RANGES_SHOWN; i++) {
    const CharacterRange range = set->ranges[i];
    buffer_add_string(out, i > 0 ? ", " : "");
    character_write(out, range.first);
    if (range.last > range.first) {
      buffer_add_string(out, range.last == range.first + 1 ? ", " : " to ");
      character_write(out, range.last);
    }
  }
  buffer_add_string(out, set->count > MOST_RANGES_SHOWN ? " and others" : "");
}
