// The evaluator's walk: variables, connectives, functions and quantifiers.
#include "language/logic/evaluator.h"

#include "support/base/limits.h"

enum {
  LIMIT_DEPTH = 3 * LIMIT_NESTING, // of calls, and of the values that they build
  FEW_ARGUMENTS = 3,
};

const Model NO_MODEL;

void model_define(Arena *arena, Model *model, Text name, Value value) {
  map_insert(arena, &model->values, name, NULL)->constant = arena_copy(arena, &value, sizeof value);
}

const Value *model_value(const Model *model, Text name) {
  const MapValue *found = map_find(&model->values, name);
  return found ? found->constant : NULL;
}

bool evaluator_fail(Evaluator *evaluator, FaultKind kind, const Expr *at, const char *reason) {
  evaluator->fault = (Fault){kind, at, reason};
  return false;
}

bool evaluator_charge(Evaluator *evaluator, const Expr *at, uint64_t ticks) {
  return budget_spend(evaluator->budget, ticks) ||
         evaluator_fail(evaluator, FAULT_OUT_OF_FUEL, at, "ran out of fuel");
}

bool step_undefined(const Application *step, const char *reason) {
  return evaluator_fail(step->evaluator, FAULT_UNDEFINED, step->expr, reason);
}

bool step_expect(const Application *step, size_t first, ValueKind kind) {
  static const char *const REASONS[] = {[VALUE_NUMBER] = "is undefined: it needs numbers",
                                        [VALUE_STRING] = "is undefined: it needs a string",
                                        [VALUE_BITS] = "is undefined: it needs bit vectors",
                                        [VALUE_LIST] = "is undefined: it needs a list or a set",
                                        [VALUE_RECORD] = "is undefined: it needs a record"};
  for (size_t i = first; i < step->expr->count; i++)
    if (kind == VALUE_LIST ? !value_is_collection(step->args[i]) : step->args[i].kind != kind)
      return step_undefined(step, REASONS[kind]);
  return true;
}

Text fault_text(Arena *arena, Fault fault) {
  return text_format(arena, "%s %s", expr_text(arena, fault.at).data, fault.reason);
}

static void keep_graver(Fault *kept, Fault fault) {
  if (fault.kind > kept->kind)
    *kept = fault;
}

static Truth unless_faulty(Evaluator *evaluator, Fault fault, bool truth) {
  if (fault.kind == FAULT_NONE)
    return truth ? TRUTH_TRUE : TRUTH_FALSE;
  evaluator->fault = fault;
  return TRUTH_UNKNOWN;
}

// One operand with the value `decisive` settles ∧, ∨ or ⇒, whatever the others are.
static Truth connective_truth(Evaluator *evaluator, const Expr *formula, const Scope *scope) {
  bool decisive = formula->op != OP_AND;
  Fault fault = {};
  for (size_t i = 0; i < formula->count && fault.kind != FAULT_OUT_OF_FUEL; i++) {
    Truth truth = truth_in(evaluator, formula->args[i], scope);
    bool negated = formula->op == OP_IMPLIES && i == 0;
    if (truth == TRUTH_UNKNOWN)
      keep_graver(&fault, evaluator->fault);
    else if (((truth == TRUTH_TRUE) != negated) == decisive)
      return decisive ? TRUTH_TRUE : TRUTH_FALSE;
  }
  return unless_faulty(evaluator, fault, !decisive);
}

static void keep_decider(Evaluator *evaluator, const Expr *quantifier, Value value) {
  if (evaluator->keeps_deciders)
    map_insert(evaluator->arena, &evaluator->deciders, KEY_OF(quantifier), NULL)->constant =
        arena_copy(evaluator->arena, &value, sizeof value);
}

const Value *evaluator_decider(const Evaluator *evaluator, const Expr *quantifier) {
  const MapValue *found = map_find(&evaluator->deciders, KEY_OF(quantifier));
  return found ? found->constant : NULL;
}

static Value range_item(Arena *arena, const Range *range, uint64_t index) {
  if (range->items)
    return range->items[index];
  Number item = range->first;
  number_combine(arena, NUMBER_ADD, range->first, number_of((int64_t)index), &item);
  return value_number(item);
}

Truth quantifier_truth(Evaluator *evaluator, const Expr *quantifier, const Scope *scope) {
  Range range = quantifier_range(evaluator, quantifier, scope);
  Truth sought = quantifier->kind == EXPR_FOR_ALL ? TRUTH_FALSE : TRUTH_TRUE;
  Scope inner = {.name = quantifier->name, .guard = range.guard, .outer = scope};
  Fault fault = range.gap;
  bool found = false;
  Value first = {};
  for (uint64_t i = 0; i < range.count && fault.kind != FAULT_OUT_OF_FUEL; i++) {
    inner.value = range_item(evaluator->arena, &range, i);
    if (!evaluator_charge(evaluator, quantifier, 1))
      return TRUTH_UNKNOWN;
    if (!value_has_sort(inner.value, quantifier->sort))
      continue;
    Truth truth = truth_in(evaluator, expr_body(quantifier), &inner);
    if (truth == TRUTH_UNKNOWN && evaluator->fault.kind > fault.kind) {
      fault = evaluator->fault;
      keep_decider(evaluator, quantifier, inner.value);
    }
    if (truth != sought)
      continue;
    keep_decider(evaluator, quantifier, inner.value);
    if (quantifier->kind != EXPR_EXISTS_UNIQUE)
      return sought;
    if (found && value_compare(first, inner.value) != 0)
      return TRUTH_FALSE;
    found = true;
    first = inner.value;
  }
  return unless_faulty(evaluator, fault, found || quantifier->kind == EXPR_FOR_ALL);
}

static const Scope *find_variable(const Scope *scope, Text name) {
  while (scope && !text_equal(scope->name, name))
    scope = scope->outer;
  return scope;
}

// A closure may outlive the scopes that are on the stack.
static bool close_over(Evaluator *evaluator, const Expr *lambda, const Scope *scope, Value *value) {
  Closure *closure = NEW(evaluator->arena, Closure);
  closure->lambda = lambda;
  for (const Scope **link = &closure->scope; scope; scope = scope->outer) {
    if (!evaluator_charge(evaluator, lambda, sizeof *scope / sizeof(void *)))
      return false;
    Scope *copy = arena_copy(evaluator->arena, scope, sizeof *scope);
    *link = copy;
    link = &copy->outer;
  }
  *value = (Value){.kind = VALUE_FUNCTION, .closure = closure};
  return true;
}

bool evaluate_call(Evaluator *evaluator, const Expr *at, Value function, Value argument,
                   Value *value) {
  if (function.kind != VALUE_FUNCTION)
    return evaluator_fail(evaluator, FAULT_UNDEFINED, at, "is undefined: it applies no function");
  const Closure *closure = function.closure;
  Scope inner = {.name = closure->lambda->name, .value = argument, .outer = closure->scope};
  return evaluate_in(evaluator, expr_body(closure->lambda), &inner, value);
}

// Applies `*value` to the arguments from `first` on, one at a time.
static bool apply_to_arguments(Evaluator *evaluator, const Expr *call, size_t first,
                               const Scope *scope, Value *value) {
  for (size_t i = first; i < call->count; i++) {
    Value argument;
    if (!evaluate_in(evaluator, call->args[i], scope, &argument) ||
        !evaluate_call(evaluator, call, *value, argument, value))
      return false;
  }
  return true;
}

static bool evaluate_symbol(Evaluator *evaluator, const Expr *symbol, const Scope *scope,
                            Value *value) {
  const Scope *bound = find_variable(scope, symbol->name);
  const Value *found = bound ? &bound->value : model_value(evaluator->model, symbol->name);
  if (!found || (bound && bound->is_unset))
    return evaluator_fail(evaluator, FAULT_UNSUPPORTED, symbol, "has no known value");
  *value = *found;
  return apply_to_arguments(evaluator, symbol, 0, scope, value);
}

// filter and map, which keep the kind of their collection.
static bool transform(const Application *step, Value *value) {
  Evaluator *evaluator = step->evaluator;
  if (!value_is_collection(step->args[0]))
    return step_undefined(step, "is undefined: it needs a list or a set");
  const Compound *source = step->args[0].compound;
  VEC(Value) items = {};
  for (size_t i = 0; i < source->count; i++) {
    Value result;
    if (!evaluate_call(evaluator, step->expr, step->args[1], source->items[i], &result))
      return false;
    if (step->expr->op == OP_MAP)
      vec_push(evaluator->arena, &items, result);
    else if (result.kind != VALUE_BOOLEAN)
      return step_undefined(step, "is undefined: its condition is no truth value");
    else if (result.boolean)
      vec_push(evaluator->arena, &items, source->items[i]);
  }
  if (step->args[0].kind == VALUE_SET)
    return step_make_set(step, items.items, items.count, value);
  *value = value_list(evaluator->arena, items.items, items.count);
  return evaluator_charge(evaluator, step->expr, value_weight(*value));
}

static bool evaluate_step(Evaluator *evaluator, const Expr *expr, const Scope *scope,
                          Value *value) {
  static bool (*const FAMILIES[])(const Application *, Value *) = {
      [FAMILY_CONTROL] = transform,
      [FAMILY_COMPARISON] = step_comparison,
      [FAMILY_TEST] = step_test,
      [FAMILY_ARITHMETIC] = step_arithmetic,
      [FAMILY_COLLECTION] = step_collection,
      [FAMILY_RECORD] = step_record,
      [FAMILY_STRING] = step_string,
      [FAMILY_REFERENCE] = step_reference,
      [FAMILY_BITS_ARITHMETIC] = step_bits,
      [FAMILY_BITS_COMPARISON] = step_bits,
      [FAMILY_BITS_RESHAPING] = step_bits,
  };
  Value few[FEW_ARGUMENTS] = {};
  Value *args =
      expr->count <= FEW_ARGUMENTS ? few : NEW_ARRAY(evaluator->arena, Value, expr->count);
  for (size_t i = 0; i < expr->count; i++)
    if (!evaluate_in(evaluator, expr->args[i], scope, &args[i]))
      return false;
  if (!FAMILIES[PRIMITIVES[expr->op].family](&(Application){evaluator, expr, args}, value))
    return false;
  if (value_is_compound(*value) && value->compound->depth > LIMIT_DEPTH)
    return evaluator_fail(evaluator, FAULT_UNSUPPORTED, expr, "is past the limit of nesting");
  return budget_hold(evaluator->budget, evaluator->arena->bytes) ||
         evaluator_fail(evaluator, FAULT_OUT_OF_FUEL, expr, "ran out of memory");
}

static bool from_truth(Truth truth, Value *value) {
  *value = value_boolean(truth == TRUTH_TRUE);
  return truth != TRUTH_UNKNOWN;
}

static bool evaluate_primitive(Evaluator *evaluator, const Expr *expr, const Scope *scope,
                               Value *value) {
  Truth truth;
  switch (expr->op) {
  case OP_NOT:
    truth = truth_in(evaluator, expr->args[0], scope);
    *value = value_boolean(truth == TRUTH_FALSE);
    return truth != TRUTH_UNKNOWN;
  case OP_AND:
  case OP_OR:
  case OP_IMPLIES:
    return from_truth(connective_truth(evaluator, expr, scope), value);
  case OP_IF:
    truth = truth_in(evaluator, expr->args[0], scope);
    return truth != TRUTH_UNKNOWN &&
           evaluate_in(evaluator, expr->args[truth == TRUTH_TRUE ? 1 : 2], scope, value);
  case OP_APPLY:
    return evaluate_in(evaluator, expr->args[0], scope, value) &&
           apply_to_arguments(evaluator, expr, 1, scope, value);
  default:
    // Building a quantifier's range again for each of its elements would be quadratic.
    if (scope && scope->guard == expr)
      return from_truth(TRUTH_TRUE, value);
    return evaluate_step(evaluator, expr, scope, value);
  }
}

static bool evaluate_node(Evaluator *evaluator, const Expr *expr, const Scope *scope,
                          Value *value) {
  Scope inner = {.name = expr->name, .outer = scope};
  switch (expr->kind) {
  case EXPR_CONSTANT:
    *value = expr->value;
    return true;
  case EXPR_SYMBOL:
    return evaluate_symbol(evaluator, expr, scope, value);
  case EXPR_PRIMITIVE:
    return evaluate_primitive(evaluator, expr, scope, value);
  case EXPR_LAMBDA:
    return close_over(evaluator, expr, scope, value);
  case EXPR_LET:
    return evaluate_in(evaluator, expr->args[0], scope, &inner.value) &&
           evaluate_in(evaluator, expr_body(expr), &inner, value);
  default:
    return from_truth(quantifier_truth(evaluator, expr, scope), value);
  }
}

bool evaluate_in(Evaluator *evaluator, const Expr *expr, const Scope *scope, Value *value) {
  if (!evaluator_charge(evaluator, expr, 1))
    return false;
  if (evaluator->depth == LIMIT_DEPTH)
    return evaluator_fail(evaluator, FAULT_UNSUPPORTED, expr, "is past the limit of nesting");
  evaluator->depth++;
  bool defined = evaluate_node(evaluator, expr, scope, value);
  evaluator->depth--;
  return defined;
}

Truth truth_in(Evaluator *evaluator, const Expr *formula, const Scope *scope) {
  Value value;
  if (!evaluate_in(evaluator, formula, scope, &value))
    return TRUTH_UNKNOWN;
  if (value.kind == VALUE_BOOLEAN)
    return value.boolean ? TRUTH_TRUE : TRUTH_FALSE;
  evaluator_fail(evaluator, FAULT_UNDEFINED, formula, "is neither true nor false");
  return TRUTH_UNKNOWN;
}

bool evaluate(Evaluator *evaluator, const Expr *expr, Value *value) {
  return evaluate_in(evaluator, expr, NULL, value);
}

Truth evaluate_formula(Evaluator *evaluator, const Expr *formula) {
  return truth_in(evaluator, formula, NULL);
}
