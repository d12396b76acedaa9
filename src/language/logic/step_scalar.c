// The primitives that compare, test and calculate.
#include "language/logic/evaluator.h"

enum {
  RATIONAL_TICKS = 20 // the least cost of a step through GMP
};

bool order_meets(Primitive comparison, int order) {
  switch (comparison) {
  case OP_EQUAL:
    return order == 0;
  case OP_LESS:
    return order < 0;
  case OP_AT_MOST:
    return order <= 0;
  case OP_GREATER:
    return order > 0;
  case OP_AT_LEAST:
    return order >= 0;
  default:
    return order != 0;
  }
}

bool step_comparison(const Application *step, Value *value) {
  Value a = step->args[0];
  Value b = step->args[1];
  Primitive op = step->expr->op;
  if (!value_is_comparable(a) || !value_is_comparable(b))
    return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr, "compares functions");
  bool ordered = a.kind == b.kind && (a.kind == VALUE_NUMBER || a.kind == VALUE_STRING);
  if (op != OP_EQUAL && op != OP_NOT_EQUAL && !ordered)
    return step_undefined(step, "is undefined: it needs two numbers or two strings");
  // JSON has no sets, so a list stands for one wherever it meets one.
  if (a.kind != b.kind && value_is_collection(a) && value_is_collection(b) &&
      !(step_as_set(step, a, &a) && step_as_set(step, b, &b)))
    return false;
  if (!evaluator_charge(step->evaluator, step->expr, MIN(value_weight(a), value_weight(b))))
    return false;
  *value = value_boolean(order_meets(op, value_compare(a, b)));
  return true;
}

static bool passes_test(Primitive test, Value value) {
  switch (test) {
  case OP_IS_BOOL:
    return value.kind == VALUE_BOOLEAN;
  case OP_IS_INT:
    return value_has_sort(value, &INT_SORT);
  case OP_IS_REAL:
    return value.kind == VALUE_NUMBER;
  case OP_IS_STRING:
    return value.kind == VALUE_STRING;
  case OP_IS_LIST:
    return value_is_collection(value);
  case OP_IS_RECORD:
    return value.kind == VALUE_RECORD;
  default:
    return value.kind == VALUE_NULL || (value_is_collection(value) && value.compound->count == 0);
  }
}

bool step_test(const Application *step, Value *value) {
  if (step->args[0].kind == VALUE_FUNCTION)
    return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr, "tests a function");
  *value = value_boolean(passes_test(step->expr->op, step->args[0]));
  return true;
}

static bool too_large(const Application *step) {
  return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr,
                        "is past the limit on the size of a number");
}

static bool charge_for(const Application *step, Number a, Number b) {
  uint64_t ticks = a.large || b.large ? RATIONAL_TICKS + number_words(a) * number_words(b) : 1;
  return evaluator_charge(step->evaluator, step->expr, ticks);
}

static bool combine(const Application *step, Number *total, Number next) {
  static const NumberOperation OPERATIONS[OP_COUNT] = {[OP_ADD] = NUMBER_ADD,
                                                       [OP_SUM] = NUMBER_ADD,
                                                       [OP_SUBTRACT] = NUMBER_SUBTRACT,
                                                       [OP_MULTIPLY] = NUMBER_MULTIPLY,
                                                       [OP_DIVIDE] = NUMBER_DIVIDE,
                                                       [OP_QUOTIENT] = NUMBER_QUOTIENT,
                                                       [OP_REMAINDER] = NUMBER_REMAINDER};
  Primitive op = step->expr->op;
  if (!charge_for(step, *total, next))
    return false;
  if (op == OP_MINIMUM || op == OP_MAXIMUM) {
    if (order_meets(op == OP_MINIMUM ? OP_LESS : OP_GREATER, number_compare(next, *total)))
      *total = next;
    return true;
  }
  bool whole = op == OP_QUOTIENT || op == OP_REMAINDER;
  if (whole && !(number_is_integer(*total) && number_is_integer(next)))
    return step_undefined(step, "is undefined: it needs integers");
  if ((whole || op == OP_DIVIDE) && number_sign(next) == 0)
    return step_undefined(step, "is undefined: it divides by zero");
  return number_combine(step->evaluator->arena, OPERATIONS[op], *total, next, total) ||
         too_large(step);
}

static bool fold(const Application *step, const Value *items, size_t count, Number *total) {
  if (count == 0 && step->expr->op != OP_SUM)
    return step_undefined(step, "is undefined: the collection is empty");
  for (size_t i = 0; i < count; i++) {
    if (items[i].kind != VALUE_NUMBER)
      return step_undefined(step, "is undefined: it needs numbers");
    if (i == 0)
      *total = items[i].number;
    else if (!combine(step, total, items[i].number))
      return false;
  }
  return true;
}

static bool exponentiate(const Application *step, Number base, Number exponent, Number *power) {
  if (exponent.large)
    return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr,
                          "cannot be found exactly");
  if (exponent.small < 0 && number_sign(base) == 0)
    return step_undefined(step, "is undefined: it divides by zero");
  if (!number_power(step->evaluator->arena, base, exponent.small, power))
    return too_large(step);
  return charge_for(step, *power, *power);
}

bool step_arithmetic(const Application *step, Value *value) {
  Arena *arena = step->evaluator->arena;
  Primitive op = step->expr->op;
  const Value *args = step->args;
  *value = value_integer(0);
  bool extreme = op == OP_MINIMUM || op == OP_MAXIMUM;
  if (op == OP_SUM || (extreme && step->expr->count == 1))
    return step_expect(step, 0, VALUE_LIST) &&
           fold(step, args[0].compound->items, args[0].compound->count, &value->number);
  if (!step_expect(step, 0, VALUE_NUMBER))
    return false;
  if (op == OP_POWER)
    return exponentiate(step, args[0].number, args[1].number, &value->number);
  if (op != OP_NEGATE && op != OP_FLOOR)
    return fold(step, args, step->expr->count, &value->number);
  value->number = (op == OP_NEGATE ? number_negate : number_floor)(arena, args[0].number);
  return charge_for(step, args[0].number, args[0].number);
}
