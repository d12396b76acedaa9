// Sets of code points: the terminals of a text grammar. Sets never change once made.
#pragma once

#include "support/base/bits.h"
#include "support/base/buffer.h"

typedef struct {
  uint32_t first, last;
} CharacterRange;

enum {
  ASCII_WORDS = 2
};

typedef struct {
  uint64_t ascii[ASCII_WORDS];  // a bit for each ASCII member
  const CharacterRange *ranges; // all members, ascending, with a gap between any two ranges
  size_t count;
} CharacterSet;

// The ranges may come in any order and may overlap. They are sorted and merged in place, and kept.
const CharacterSet *character_set_of(Arena *arena, CharacterRange *ranges, size_t count);
const CharacterSet *character_range(Arena *arena, uint32_t first, uint32_t last);
const CharacterSet *character_union(Arena *arena, const CharacterSet *const *sets, size_t count);
const CharacterSet *character_complement(Arena *arena, const CharacterSet *set);
const CharacterSet *character_difference(Arena *arena, const CharacterSet *set,
                                         const CharacterSet *removed);

bool character_set_is_everything(const CharacterSet *set);
bool character_set_has_beyond_ascii(const CharacterSet *set, uint32_t character);

static inline bool character_set_has(const CharacterSet *set, uint32_t character) {
  if (character < ASCII_WORDS * WORD_BITS) {
    return bits_has(set->ascii, character);
  }
  return character_set_has_beyond_ascii(set, character);
}

// Writes a character as 'a' or U+000A, and a set as a list of those and of ranges.
void character_write(Buffer *out, uint32_t character);
void character_set_write(Buffer *out, const CharacterSet *set);
