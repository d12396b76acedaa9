// The primitives on bit vectors, with the meaning that SMT-LIB's QF_BV gives them.
#include "language/logic/evaluator.h"

enum {
  STEP_TICKS = 20
};

// The operands of one step, as integers. The result is left in `a`.
typedef struct {
  mpz_t a, b;
  uint64_t width;
} Registers;

static void make_signed(mpz_ptr integer, uint64_t width) {
  if (mpz_tstbit(integer, width - 1))
    mpz_cdiv_r_2exp(integer, integer, width);
}

static void divide(Primitive op, Registers *r) {
  if (op != OP_BITS_DIVIDE && op != OP_BITS_REMAINDER) {
    make_signed(r->a, r->width);
    make_signed(r->b, r->width);
  }
  bool quotient = op == OP_BITS_DIVIDE || op == OP_BITS_SIGNED_DIVIDE;
  if (mpz_sgn(r->b) != 0)
    (quotient                      ? mpz_tdiv_q
     : op == OP_BITS_SIGNED_MODULO ? mpz_fdiv_r
                                   : mpz_tdiv_r)(r->a, r->a, r->b);
  else if (quotient)
    mpz_set_si(r->a, mpz_sgn(r->a) < 0 ? 1 : -1);
}

static void shift(Primitive op, Registers *r) {
  uint64_t places = mpz_cmp_ui(r->b, r->width) < 0 ? mpz_get_ui(r->b) : r->width;
  if (op == OP_BITS_SIGNED_SHIFT_RIGHT)
    make_signed(r->a, r->width);
  (op == OP_BITS_SHIFT_LEFT ? mpz_mul_2exp : mpz_fdiv_q_2exp)(r->a, r->a, places);
}

static void combine(Primitive op, Registers *r, uint32_t next_width) {
  static void (*const RING_OPERATIONS[OP_COUNT])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
      [OP_BITS_AND] = mpz_and, [OP_BITS_OR] = mpz_ior,       [OP_BITS_XOR] = mpz_xor,
      [OP_BITS_ADD] = mpz_add, [OP_BITS_SUBTRACT] = mpz_sub, [OP_BITS_MULTIPLY] = mpz_mul};
  if (RING_OPERATIONS[op]) {
    RING_OPERATIONS[op](r->a, r->a, r->b);
  } else if (op == OP_BITS_CONCATENATE) {
    mpz_mul_2exp(r->a, r->a, next_width);
    mpz_ior(r->a, r->a, r->b);
    r->width += next_width;
  } else if (op >= OP_BITS_SHIFT_LEFT) {
    shift(op, r);
  } else {
    divide(op, r);
  }
  mpz_fdiv_r_2exp(r->a, r->a, r->width);
}

static bool compare(Primitive op, Registers *r) {
  bool is_signed = op >= OP_BITS_SIGNED_LESS;
  if (is_signed) {
    make_signed(r->a, r->width);
    make_signed(r->b, r->width);
  }
  // Both kinds of comparison are listed in the order of those on numbers.
  Primitive comparison = OP_LESS + (op - (is_signed ? OP_BITS_SIGNED_LESS : OP_BITS_LESS));
  return order_meets(comparison, mpz_cmp(r->a, r->b));
}

static bool read_index(Value value, uint64_t *index) {
  if (value.kind != VALUE_NUMBER || value.number.large)
    return false;
  *index = (uint64_t)value.number.small;
  return *index <= LIMIT_NUMBER_BITS;
}

// Extraction and extension, whose first arguments are indices.
static bool reshape(const Application *step, Registers *r) {
  uint64_t first;
  uint64_t low;
  if (!read_index(step->args[0], &first))
    return false;
  if (step->expr->op != OP_BITS_EXTRACT) {
    if (step->expr->op == OP_BITS_SIGN_EXTEND)
      make_signed(r->a, r->width);
    r->width += first;
    return true;
  }
  if (!read_index(step->args[1], &low) || low > first || first >= r->width)
    return false;
  mpz_fdiv_q_2exp(r->a, r->a, low);
  r->width = first - low + 1;
  return true;
}

static bool calculate(const Application *step, size_t first, Registers *r, Value *value) {
  Primitive op = step->expr->op;
  if (first > 0 && !reshape(step, r))
    return step_undefined(step, "is undefined: an index is out of range");
  if (op == OP_BITS_NOT || op == OP_BITS_NEGATE)
    (op == OP_BITS_NOT ? mpz_com : mpz_neg)(r->a, r->a);
  for (size_t i = first + 1; i < step->expr->count && r->width <= LIMIT_NUMBER_BITS; i++) {
    Value next = step->args[i];
    if (next.width != r->width && op != OP_BITS_CONCATENATE)
      return step_undefined(step, "is undefined: the widths differ");
    if (!evaluator_charge(step->evaluator, step->expr, STEP_TICKS + r->width))
      return false;
    number_to_integer(next.number, r->b);
    if (PRIMITIVES[op].is_predicate) {
      *value = value_boolean(compare(op, r));
      return true;
    }
    combine(op, r, next.width);
  }
  if (r->width > LIMIT_NUMBER_BITS)
    return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr, "is too wide");
  mpz_fdiv_r_2exp(r->a, r->a, r->width);
  *value = (Value){.kind = VALUE_BITS, .width = (uint32_t)r->width};
  number_from_integer(step->evaluator->arena, r->a, &value->number);
  return evaluator_charge(step->evaluator, step->expr, STEP_TICKS + value_weight(*value));
}

bool step_bits(const Application *step, Value *value) {
  size_t first = step->expr->op >= OP_BITS_EXTRACT ? step->expr->count - 1 : 0;
  if (!step_expect(step, first, VALUE_BITS))
    return false;
  Registers registers = {.width = step->args[first].width};
  mpz_inits(registers.a, registers.b, NULL);
  number_to_integer(step->args[first].number, registers.a);
  bool defined = calculate(step, first, &registers, value);
  mpz_clears(registers.a, registers.b, NULL);
  return defined;
}
