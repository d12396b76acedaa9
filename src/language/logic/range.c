// Finds the finitely many values that can matter to a quantifier.
//
// ProofIR binds a variable to a whole sort. Its range is read from the guards: the premises under
// ∀, and the conjuncts under ∃. A value that fails a guard cannot decide the quantifier.
#include "language/logic/evaluator.h"

enum {
  FEW_VALUES = 32,  // a range is tried whole up to this size, even when there are probes
  NARROW_BITS = 16, // the widest bit vectors that are counted through
};

typedef struct {
  Evaluator *evaluator;
  Text variable;
  bool integral;

  bool is_listed;
  Range listed;
  bool has_least, has_most;
  Number least, most;
  Fault fault; // of a guard that would have given a range
} Guards;

static bool is_the_variable(const Guards *guards, const Expr *expr) {
  return expr_is_variable(expr) && text_equal(expr->name, guards->variable);
}

static bool evaluate_limit(Guards *guards, const Expr *limit, const Scope *scope, Value *value) {
  if (evaluate_in(guards->evaluator, limit, scope, value))
    return true;
  if (guards->fault.kind == FAULT_NONE)
    guards->fault = guards->evaluator->fault;
  return false;
}

static void read_membership(Guards *guards, const Expr *guard, const Scope *scope) {
  Value domain;
  if (!evaluate_limit(guards, guard->args[1], scope, &domain))
    return;
  guards->is_listed = value_is_collection(domain);
  if (guards->is_listed)
    guards->listed =
        (Range){.items = domain.compound->items, .count = domain.compound->count, .guard = guard};
  else
    guards->fault = (Fault){FAULT_UNDEFINED, guard->args[1], "is neither a list nor a set"};
}

// Reads `variable comparison limit`.
static void read_bound(Guards *guards, Primitive comparison, Value limit) {
  Arena *arena = guards->evaluator->arena;
  if (comparison == OP_EQUAL) {
    guards->is_listed = value_is_comparable(limit);
    guards->listed = (Range){.items = arena_copy(arena, &limit, sizeof limit), .count = 1};
  }
  if (comparison == OP_EQUAL || limit.kind != VALUE_NUMBER)
    return;
  // Rounding may let in one value too many, which the guard itself then turns away.
  Number bound = number_floor(arena, limit.number);
  if (comparison == OP_LESS || comparison == OP_AT_MOST) {
    if (!guards->has_most || number_compare(bound, guards->most) < 0)
      guards->most = bound;
    guards->has_most = true;
  } else {
    if (!guards->has_least || number_compare(bound, guards->least) > 0)
      guards->least = bound;
    guards->has_least = true;
  }
}

static void read_comparison(Guards *guards, const Expr *guard, const Scope *scope) {
  static const Primitive MIRRORED[OP_COUNT] = {[OP_EQUAL] = OP_EQUAL,
                                               [OP_LESS] = OP_GREATER,
                                               [OP_AT_MOST] = OP_AT_LEAST,
                                               [OP_GREATER] = OP_LESS,
                                               [OP_AT_LEAST] = OP_AT_MOST};
  Value limit;
  if (is_the_variable(guards, guard->args[0])) {
    if (evaluate_limit(guards, guard->args[1], scope, &limit))
      read_bound(guards, guard->op, limit);
  } else if (is_the_variable(guards, guard->args[1])) {
    if (evaluate_limit(guards, guard->args[0], scope, &limit))
      read_bound(guards, MIRRORED[guard->op], limit);
  }
}

// Reads the guards in a formula that must be true, or under `universal` false, to matter.
static void read_guards(Guards *guards, const Expr *formula, bool universal, const Scope *scope) {
  if (guards->is_listed || !budget_spend(guards->evaluator->budget, 1))
    return;
  if (formula->kind == (universal ? EXPR_FOR_ALL : EXPR_EXISTS)) {
    Scope inner = {.name = formula->name, .is_unset = true, .outer = scope};
    if (!text_equal(formula->name, guards->variable))
      read_guards(guards, expr_body(formula), universal, &inner);
  } else if (expr_is(formula, OP_NOT)) {
    read_guards(guards, formula->args[0], !universal, scope);
  } else if (expr_is(formula, universal ? OP_OR : OP_AND)) {
    for (size_t i = 0; i < formula->count; i++)
      read_guards(guards, formula->args[i], universal, scope);
  } else if (universal) {
    if (expr_is(formula, OP_IMPLIES)) {
      read_guards(guards, formula->args[0], false, scope);
      read_guards(guards, formula->args[1], true, scope);
    }
  } else if (expr_is(formula, OP_MEMBER)) {
    if (is_the_variable(guards, formula->args[0]))
      read_membership(guards, formula, scope);
  } else if (formula->kind == EXPR_PRIMITIVE && formula->op != OP_NOT_EQUAL &&
             PRIMITIVES[formula->op].family == FAMILY_COMPARISON) {
    if (guards->integral || formula->op == OP_EQUAL)
      read_comparison(guards, formula, scope);
  }
}

static bool range_between(const Guards *guards, Range *range) {
  Number span;
  if (!guards->has_least || !guards->has_most ||
      !number_combine(guards->evaluator->arena, NUMBER_SUBTRACT, guards->most, guards->least,
                      &span) ||
      span.large || (guards->evaluator->probes && span.small > FEW_VALUES))
    return false;
  *range = (Range){.first = guards->least, .count = span.small < 0 ? 0 : (uint64_t)span.small + 1};
  return true;
}

static bool range_of_sort(Evaluator *evaluator, const Sort *sort, Range *range) {
  static const Value TRUTHS[] = {{.kind = VALUE_BOOLEAN}, {.kind = VALUE_BOOLEAN, .boolean = true}};
  if (sort->kind == SORT_BOOL) {
    *range = (Range){.items = TRUTHS, .count = COUNT_OF(TRUTHS)};
    return true;
  }
  if (sort->kind == SORT_BITS && sort->width <= NARROW_BITS) {
    size_t count = (size_t)1 << sort->width;
    if (!budget_spend(evaluator->budget, count))
      return false;
    Value *items = NEW_ARRAY(evaluator->arena, Value, count);
    for (size_t i = 0; i < count; i++)
      items[i] = (Value){.kind = VALUE_BITS, .width = sort->width, .number = number_of((int64_t)i)};
    *range = (Range){.items = items, .count = count};
    return true;
  }
  bool uninterpreted = sort->kind == SORT_NAMED || sort->kind == SORT_UNKNOWN;
  const MapValue *found = uninterpreted ? map_find(&evaluator->model->universes, sort->name) : NULL;
  if (found) {
    const Compound *universe = ((const Value *)found->constant)->compound;
    *range = (Range){.items = universe->items, .count = universe->count};
  }
  return found != NULL;
}

Range quantifier_range(Evaluator *evaluator, const Expr *quantifier, const Scope *scope) {
  const Sort *sort = sort_resolve(quantifier->sort);
  Guards guards = {evaluator, quantifier->name, .integral = sort->kind == SORT_INT};
  Scope unset = {.name = quantifier->name, .is_unset = true, .outer = scope};
  read_guards(&guards, expr_body(quantifier), quantifier->kind == EXPR_FOR_ALL, &unset);

  Range range = {};
  if (guards.is_listed)
    return guards.listed;
  if (range_between(&guards, &range) || range_of_sort(evaluator, sort, &range))
    return range;
  if (evaluator->probes)
    range = (Range){.items = evaluator->probes->items, .count = evaluator->probes->count};
  bool guard_failed = guards.fault.kind != FAULT_NONE && guards.fault.kind != FAULT_UNSUPPORTED;
  range.gap =
      guard_failed ? guards.fault : (Fault){FAULT_UNSUPPORTED, quantifier, "has no finite range"};
  if (!evaluator_charge(evaluator, quantifier, 1))
    range.gap = evaluator->fault;
  return range;
}
