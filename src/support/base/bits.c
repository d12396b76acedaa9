// Whole-set operations, with the widest vector instructions that the machine has.
#include "support/base/bits.h"

VECTORISED bool bits_unite(uint64_t *into, const uint64_t *from, size_t words) {
  uint64_t gained = 0;
  for (size_t i = 0; i < words; i++) {
    gained |= from[i] & ~into[i];
    into[i] |= from[i];
  }
  return gained != 0;
}

VECTORISED void bits_subtract(uint64_t *from, const uint64_t *these, size_t words) {
  for (size_t i = 0; i < words; i++)
    from[i] &= ~these[i];
}

VECTORISED size_t bits_count(const uint64_t *bits, size_t words) {
  size_t count = 0;
  for (size_t i = 0; i < words; i++)
    count += (size_t)__builtin_popcountll(bits[i]);
  return count;
}

VECTORISED bool bits_meet(const uint64_t *a, const uint64_t *b, size_t words) {
  uint64_t shared = 0;
  for (size_t i = 0; i < words; i++)
    shared |= a[i] & b[i];
  return shared != 0;
}
