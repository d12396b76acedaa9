// Exact rational arithmetic: machine integers while they last, and then GMP.
#include "language/logic/number.h"

#include <stdlib.h>

enum {
  DECIMAL = 10
};

// Initialises `rational`, which the caller clears.
static void load(mpq_ptr rational, Number number) {
  mpq_init(rational);
  if (number.large)
    mpq_set(rational, number.large);
  else
    mpq_set_si(rational, number.small, 1);
}

static void keep_limbs(Arena *arena, mpz_ptr kept, mpz_srcptr integer) {
  size_t size = mpz_size(integer);
  const mp_limb_t *limbs = arena_copy(arena, mpz_limbs_read(integer), size * sizeof(mp_limb_t));
  mpz_roinit_n(kept, limbs, mpz_sgn(integer) * (mp_size_t)size);
}

// Moves a canonical rational into the arena, and clears it.
static bool store(Arena *arena, mpq_ptr rational, Number *result) {
  mpz_srcptr numerator = mpq_numref(rational);
  mpz_srcptr denominator = mpq_denref(rational);
  bool fits =
      MAX(mpz_sizeinbase(numerator, 2), mpz_sizeinbase(denominator, 2)) <= LIMIT_NUMBER_BITS;
  if (mpz_cmp_ui(denominator, 1) == 0 && mpz_fits_slong_p(numerator)) {
    *result = number_of(mpz_get_si(numerator));
  } else if (fits) {
    mpq_ptr kept = arena_allocate(arena, 1, sizeof(mpq_t));
    keep_limbs(arena, mpq_numref(kept), numerator);
    keep_limbs(arena, mpq_denref(kept), denominator);
    *result = (Number){.large = kept};
  }
  mpq_clear(rational);
  return fits;
}

// The same, for a result that is no larger than a number that was stored before.
static Number store_smaller(Arena *arena, mpq_ptr rational) {
  Number result = {};
  store(arena, rational, &result);
  return result;
}

bool number_from_integer(Arena *arena, mpz_srcptr integer, Number *result) {
  mpq_t rational;
  mpq_init(rational);
  mpq_set_z(rational, integer);
  return store(arena, rational, result);
}

void number_to_integer(Number number, mpz_ptr integer) {
  if (number.large)
    mpz_set(integer, mpq_numref(number.large));
  else
    mpz_set_si(integer, number.small);
}

static Text take_digits(Text *rest) {
  size_t count = 0;
  while (count < rest->size && rest->data[count] >= '0' && rest->data[count] <= '9')
    count++;
  Text digits = text_slice(*rest, 0, count);
  *rest = text_from(*rest, count);
  return digits;
}

static bool take(Text *rest, char byte) {
  bool found = rest->size > 0 && rest->data[0] == byte;
  *rest = text_from(*rest, found);
  return found;
}

static bool read_decimal(Arena *arena, Text rest, Number *result) {
  bool negative = take(&rest, '-');
  Text whole = take_digits(&rest);
  Text fraction = take(&rest, '.') ? take_digits(&rest) : (Text){};
  int64_t exponent = 0;
  if (take(&rest, 'e') || take(&rest, 'E')) {
    take(&rest, '+');
    if (!text_to_integer(rest, &exponent))
      return false;
  } else if (rest.size > 0) {
    return false;
  }
  if (whole.size == 0 || whole.size + fraction.size > LIMIT_NUMBER_BITS ||
      exponent > LIMIT_NUMBER_BITS || exponent < -LIMIT_NUMBER_BITS)
    return false;
  exponent -= (int64_t)fraction.size;

  Buffer digits = {};
  buffer_add(&digits, whole);
  buffer_add(&digits, fraction);
  mpq_t rational;
  mpq_init(rational);
  mpz_set_str(mpq_numref(rational), buffer_text(&digits).data, DECIMAL);
  buffer_free(&digits);
  mpz_ui_pow_ui(mpq_denref(rational), DECIMAL, (unsigned long)llabs(exponent));
  if (exponent > 0) {
    mpz_mul(mpq_numref(rational), mpq_numref(rational), mpq_denref(rational));
    mpz_set_ui(mpq_denref(rational), 1);
  }
  mpq_canonicalize(rational);
  if (negative)
    mpq_neg(rational, rational);
  return store(arena, rational, result);
}

bool number_read(Arena *arena, Text text, Number *result) {
  int64_t small;
  if (text_to_integer(text, &small)) {
    *result = number_of(small);
    return true;
  }
  size_t slash = text_find(text, "/");
  if (slash == text.size)
    return read_decimal(arena, text, result);
  Number above;
  Number below;
  return read_decimal(arena, text_slice(text, 0, slash), &above) &&
         read_decimal(arena, text_from(text, slash + 1), &below) && number_sign(below) != 0 &&
         number_combine(arena, NUMBER_DIVIDE, above, below, result);
}

static bool combine_small(NumberOperation operation, int64_t a, int64_t b, int64_t *result) {
  switch (operation) {
  case NUMBER_ADD:
    return !ckd_add(result, a, b);
  case NUMBER_SUBTRACT:
    return !ckd_sub(result, a, b);
  case NUMBER_MULTIPLY:
    return !ckd_mul(result, a, b);
  default:
    if (a < 0 || b <= 0 || (operation == NUMBER_DIVIDE && a % b != 0))
      return false;
    *result = operation == NUMBER_REMAINDER ? a % b : a / b;
    return true;
  }
}

static void round_down(mpq_ptr rational) {
  mpz_fdiv_q(mpq_numref(rational), mpq_numref(rational), mpq_denref(rational));
  mpz_set_ui(mpq_denref(rational), 1);
}

// Leaves in `a` the Euclidean quotient or remainder. Overwrites `b`.
static void divide_whole(NumberOperation operation, mpq_ptr a, mpq_ptr b) {
  bool negative_divisor = mpq_sgn(b) < 0;
  mpq_abs(b, b);
  mpq_t quotient;
  mpq_init(quotient);
  mpq_div(quotient, a, b);
  round_down(quotient);
  if (operation == NUMBER_REMAINDER) {
    mpq_mul(b, b, quotient);
    mpq_sub(a, a, b);
  } else {
    (negative_divisor ? mpq_neg : mpq_set)(a, quotient);
  }
  mpq_clear(quotient);
}

bool number_combine(Arena *arena, NumberOperation operation, Number a, Number b, Number *result) {
  int64_t small;
  if (!a.large && !b.large && combine_small(operation, a.small, b.small, &small)) {
    *result = number_of(small);
    return true;
  }
  static void (*const FIELD_OPERATIONS[])(mpq_ptr, mpq_srcptr, mpq_srcptr) = {
      [NUMBER_ADD] = mpq_add,
      [NUMBER_SUBTRACT] = mpq_sub,
      [NUMBER_MULTIPLY] = mpq_mul,
      [NUMBER_DIVIDE] = mpq_div,
  };
  mpq_t left;
  mpq_t right;
  load(left, a);
  load(right, b);
  if (operation < COUNT_OF(FIELD_OPERATIONS))
    FIELD_OPERATIONS[operation](left, left, right);
  else
    divide_whole(operation, left, right);
  mpq_clear(right);
  return store(arena, left, result);
}

bool number_power(Arena *arena, Number base, int64_t exponent, Number *result) {
  if (exponent < -LIMIT_NUMBER_BITS || exponent > LIMIT_NUMBER_BITS)
    return false;
  unsigned long times = (unsigned long)llabs(exponent);
  mpq_t power;
  load(power, base);
  size_t bits = MAX(mpz_sizeinbase(mpq_numref(power), 2), mpz_sizeinbase(mpq_denref(power), 2));
  if ((bits - 1) * times > LIMIT_NUMBER_BITS) {
    mpq_clear(power);
    return false;
  }
  mpz_pow_ui(mpq_numref(power), mpq_numref(power), times);
  mpz_pow_ui(mpq_denref(power), mpq_denref(power), times);
  if (exponent < 0)
    mpq_inv(power, power);
  return store(arena, power, result);
}

Number number_floor(Arena *arena, Number number) {
  if (number_is_integer(number))
    return number;
  mpq_t rational;
  load(rational, number);
  round_down(rational);
  return store_smaller(arena, rational);
}

Number number_negate(Arena *arena, Number number) {
  Number result = {};
  number_combine(arena, NUMBER_SUBTRACT, number_of(0), number, &result);
  return result;
}

Number number_numerator(Arena *arena, Number number) {
  if (number.large)
    number_from_integer(arena, mpq_numref(number.large), &number);
  return number;
}

Number number_denominator(Arena *arena, Number number) {
  Number result = number_of(1);
  if (number.large)
    number_from_integer(arena, mpq_denref(number.large), &result);
  return result;
}

int number_compare(Number a, Number b) {
  if (a.large)
    return b.large ? mpq_cmp(a.large, b.large) : mpq_cmp_si(a.large, b.small, 1);
  if (b.large)
    return mpq_cmp_si(b.large, a.small, 1) > 0 ? -1 : 1;
  return (a.small > b.small) - (a.small < b.small);
}

int number_sign(Number number) {
  return number.large ? mpq_sgn(number.large) : (number.small > 0) - (number.small < 0);
}

bool number_is_integer(Number number) {
  return !number.large || mpz_cmp_ui(mpq_denref(number.large), 1) == 0;
}

size_t number_words(Number number) {
  return number.large ? mpz_size(mpq_numref(number.large)) + mpz_size(mpq_denref(number.large)) : 1;
}

static void write_integer(Buffer *out, mpz_srcptr integer) {
  char *digits = buffer_reserve(out, mpz_sizeinbase(integer, DECIMAL) + 1);
  out->size += strlen(mpz_get_str(digits, DECIMAL, integer));
}

// How many decimal places a denominator needs. False if they never end.
static bool decimal_places(mpz_srcptr denominator, size_t *places) {
  mpz_t rest;
  mpz_t five;
  mpz_init(rest);
  mpz_init_set_ui(five, 5);
  size_t twos = mpz_scan1(denominator, 0);
  mpz_tdiv_q_2exp(rest, denominator, twos);
  size_t fives = mpz_remove(rest, rest, five);
  bool ends = mpz_cmp_ui(rest, 1) == 0;
  mpz_clears(rest, five, NULL);
  *places = MAX(twos, fives);
  return ends;
}

static void write_decimal(Buffer *out, mpq_srcptr rational, size_t places) {
  mpz_t scaled;
  mpz_init(scaled);
  mpz_ui_pow_ui(scaled, DECIMAL, places);
  mpz_mul(scaled, scaled, mpq_numref(rational));
  mpz_divexact(scaled, scaled, mpq_denref(rational));
  mpz_abs(scaled, scaled);
  Buffer buffer = {};
  write_integer(&buffer, scaled);
  mpz_clear(scaled);

  Text digits = buffer_text(&buffer);
  size_t whole = digits.size > places ? digits.size - places : 0;
  buffer_add_string(out, mpq_sgn(rational) < 0 ? "-" : "");
  buffer_add(out, whole ? text_slice(digits, 0, whole) : TEXT("0"));
  if (places > 0) {
    buffer_add_byte(out, '.');
    buffer_add_repeated(out, '0', places - (digits.size - whole));
    buffer_add(out, text_from(digits, whole));
  }
  buffer_free(&buffer);
}

bool number_write(Buffer *out, Number number) {
  size_t places;
  if (!number.large) {
    buffer_add_integer(out, number.small);
  } else if (decimal_places(mpq_denref(number.large), &places)) {
    write_decimal(out, number.large, places);
  } else {
    write_integer(out, mpq_numref(number.large));
    buffer_add_byte(out, '/');
    write_integer(out, mpq_denref(number.large));
    return false;
  }
  return true;
}
