// Exact decimals, with no arithmetic but in the test for a multiple.
#include "language/grammar/decimal.h"

#include <gmp.h>

#define LARGEST_EXPONENT (INT64_MAX / 4)

bool decimal_read(Text number, Decimal *decimal) {
  size_t end = 0, point = SIZE_MAX, first = SIZE_MAX, last = 0;
  for (; end < number.size && (number.data[end] | ' ') != 'e'; end++) {
    if (number.data[end] == '.') {
      point = end;
    } else if (number.data[end] > '0') {
      first = MIN(first, end);
      last = end;
    }
  }
  *decimal = (Decimal){};
  if (first == SIZE_MAX)
    return true;
  int64_t exponent = 0;
  const Text written = text_from(number, end + 1);
  if (written.size && !text_to_integer(text_from(written, *written.data == '+'), &exponent))
    return false;
  if (exponent > LARGEST_EXPONENT || exponent < -LARGEST_EXPONENT)
    return false;
  point = MIN(point, end);
  *decimal = (Decimal){*number.data == '-' ? -1 : 1, text_slice(number, first, last + 1),
                       last + 1 - first - (first < point && point < last),
                       exponent + (int64_t)point - (int64_t)first + (first > point)};
  return true;
}

static int compare_digits(Text a, Text b) {
  size_t i = 0, j = 0;
  for (; i < a.size && j < b.size; i++, j++) {
    i += a.data[i] == '.';
    j += b.data[j] == '.';
    if (a.data[i] != b.data[j])
      return a.data[i] < b.data[j] ? -1 : 1;
  }
  return (i < a.size) - (j < b.size);
}

int decimal_compare(const Decimal *a, const Decimal *b) {
  if (a->sign != b->sign)
    return a->sign < b->sign ? -1 : 1;
  if (a->exponent != b->exponent)
    return a->exponent < b->exponent ? -a->sign : a->sign;
  return a->sign * compare_digits(a->digits, b->digits);
}

static void write_digits(Buffer *out, const Decimal *decimal) {
  for (size_t i = 0; i < decimal->digits.size; i++)
    if (decimal->digits.data[i] != '.')
      buffer_add_byte(out, decimal->digits.data[i]);
}

void decimal_write(Buffer *out, const Decimal *decimal) {
  buffer_add_string(out, decimal->sign < 0 ? "-0." : "0.");
  write_digits(out, decimal);
  buffer_add_byte(out, 'e');
  buffer_add_integer(out, decimal->exponent);
}

static void init_from_digits(mpz_t integer, Arena *scratch, const Decimal *decimal) {
  Buffer digits = {.arena = scratch};
  write_digits(&digits, decimal);
  mpz_init_set_str(integer, buffer_text(&digits).data, 10);
}

bool decimal_is_multiple(Arena *scratch, const Decimal *number, const Decimal *divisor) {
  // With A and B their digits, the question is whether B divides A × 10^shift.
  const int64_t shift = (number->exponent - (int64_t)number->digit_count) -
                        (divisor->exponent - (int64_t)divisor->digit_count);
  if (number->sign == 0 || shift < 0 || text_is(divisor->digits, "1"))
    return number->sign == 0 || shift >= 0;
  mpz_t a, b, power;
  init_from_digits(a, scratch, number);
  init_from_digits(b, scratch, divisor);
  mpz_init_set_ui(power, 10);
  mpz_powm_ui(power, power, (unsigned long)shift, b);
  mpz_mul(a, a, power);
  const bool divides = mpz_divisible_p(a, b);
  mpz_clears(a, b, power, NULL);
  return divides;
}

bool decimal_to_count(const Decimal *decimal, uint64_t *count) {
  *count = 0;
  if (decimal->sign < 0 || !decimal_is_integer(decimal))
    return false;
  size_t at = 0;
  for (int64_t place = 0; place < decimal->exponent; place++, at++) {
    at += at < decimal->digits.size && decimal->digits.data[at] == '.';
    const int digit = at < decimal->digits.size ? decimal->digits.data[at] - '0' : 0;
    if (ckd_mul(count, *count, 10) || ckd_add(count, *count, digit))
      return false;
  }
  return true;
}
