// Sets of small numbers, as arrays of 64-bit words.
#pragma once

#include "support/base/common.h"

enum {
  WORD_BITS = 64
};

static inline size_t bits_words(size_t bit_count) {
  return (bit_count + WORD_BITS - 1) / WORD_BITS;
}

static inline bool bits_has(const uint64_t *bits, size_t index) {
  return bits[index / WORD_BITS] >> (index % WORD_BITS) & 1;
}

static inline void bits_add(uint64_t *bits, size_t index) {
  bits[index / WORD_BITS] |= (uint64_t)1 << (index % WORD_BITS);
}

static inline void bits_remove(uint64_t *bits, size_t index) {
  bits[index / WORD_BITS] &= ~((uint64_t)1 << (index % WORD_BITS));
}

// The least member that is at least `from`, or SIZE_MAX.
static inline size_t bits_next(const uint64_t *bits, size_t words, size_t from) {
  uint64_t mask = ~(uint64_t)0 << (from % WORD_BITS);
  for (size_t word = from / WORD_BITS; word < words; word++, mask = ~(uint64_t)0)
    if (bits[word] & mask)
      return word * WORD_BITS + (size_t)__builtin_ctzll(bits[word] & mask);
  return SIZE_MAX;
}

// Visits each member as `index`.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator
#define BITS_EACH(index, bits, words)                                                              \
  for (size_t index = bits_next(bits, words, 0); (index) != SIZE_MAX;                              \
       (index) = bits_next(bits, words, (index) + 1))

// Says whether `into` grew.
bool bits_unite(uint64_t *into, const uint64_t *from, size_t words);
void bits_subtract(uint64_t *from, const uint64_t *these, size_t words);
size_t bits_count(const uint64_t *bits, size_t words);
bool bits_meet(const uint64_t *a, const uint64_t *b, size_t words);

// A square relation: one set for each row.
typedef struct {
  uint64_t *bits;
  size_t words; // in a row
} BitMatrix;

static inline uint64_t *matrix_row(BitMatrix matrix, size_t row) {
  return matrix.bits + row * matrix.words;
}

static inline bool matrix_has(BitMatrix matrix, size_t row, size_t column) {
  return bits_has(matrix_row(matrix, row), column);
}
