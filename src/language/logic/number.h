// Exact rational numbers. Those that are 64-bit integers need no memory; the rest are GMP's, with
// their limbs in an arena.
#pragma once

#include "support/base/buffer.h"

#include <gmp.h>

enum {
  LIMIT_NUMBER_BITS = 1 << 16 // of a numerator or a denominator
};

typedef struct {
  int64_t small;
  mpq_srcptr large; // NULL exactly when the number is `small`
} Number;

typedef enum {
  NUMBER_ADD,
  NUMBER_SUBTRACT,
  NUMBER_MULTIPLY,
  NUMBER_DIVIDE,
  NUMBER_QUOTIENT,  // Euclidean, as in SMT-LIB
  NUMBER_REMAINDER, // never negative
} NumberOperation;

static inline Number number_of(int64_t value) {
  return (Number){.small = value};
}

// Each of these returns false if the result would be past LIMIT_NUMBER_BITS.

// Reads a decimal such as -12.5e3, or a fraction such as 1/3. False also for any other text.
bool number_read(Arena *arena, Text text, Number *result);
// A divisor must not be zero.
bool number_combine(Arena *arena, NumberOperation operation, Number a, Number b, Number *result);
// The base must not be zero under a negative exponent.
bool number_power(Arena *arena, Number base, int64_t exponent, Number *result);
bool number_from_integer(Arena *arena, mpz_srcptr integer, Number *result);

Number number_floor(Arena *arena, Number number);
Number number_negate(Arena *arena, Number number);
Number number_numerator(Arena *arena, Number number);
Number number_denominator(Arena *arena, Number number);
// Sets an initialised integer to the numerator.
void number_to_integer(Number number, mpz_ptr integer);

int number_compare(Number a, Number b);
int number_sign(Number number);
bool number_is_integer(Number number);
// Machine words, as a measure of the cost of working with it.
size_t number_words(Number number);

// Writes a decimal if there is an exact one, and says so. Otherwise writes a fraction.
bool number_write(Buffer *out, Number number);
