// JSON numbers, compared exactly as they were written.
#pragma once

#include "support/base/buffer.h"

// 0.DIGITS × 10^exponent. It borrows its digits.
typedef struct {
  int sign;
  Text digits; // neither starts nor ends with a zero, and may hold the decimal point
  size_t digit_count;
  int64_t exponent;
} Decimal;

// Reads a JSON number. False if its exponent is too long to hold.
bool decimal_read(Text number, Decimal *decimal);
int decimal_compare(const Decimal *a, const Decimal *b);
// The divisor must not be zero.
bool decimal_is_multiple(Arena *scratch, const Decimal *number, const Decimal *divisor);
// The same text for equal numbers.
void decimal_write(Buffer *out, const Decimal *decimal);
// False unless it is a whole number from 0 to 2^64 − 1.
bool decimal_to_count(const Decimal *decimal, uint64_t *count);

static inline bool decimal_is_integer(const Decimal *decimal) {
  return decimal->exponent >= (int64_t)decimal->digit_count;
}
