// Explains a failure by walking down to the parts that caused it.
#include "language/logic/explain.h"

#include "language/logic/evaluator.h"

enum {
  MOST_FACTS = 12
};

typedef struct {
  Evaluator *evaluator;
  Explanation result;
  Truth culprit_truth;
  Fault culprit_fault;
} Walk;

static void add_fact(Walk *walk, Text subject, Value value) {
  VEC_EACH (fact, walk->result.facts) {
    if (text_equal(fact->key, subject))
      return;
  }
  if (walk->result.facts.count < MOST_FACTS && value.kind != VALUE_FUNCTION)
    vec_push(walk->evaluator->arena, &walk->result.facts, (Field){subject, value});
}

// A name, or a field or an item of one.
static bool is_path(const Expr *expr) {
  return expr->kind == EXPR_SYMBOL || expr_is(expr, OP_FIELD) || expr_is(expr, OP_AT);
}

static bool is_literal(const Expr *expr) {
  if (!expr_is(expr, OP_SET) && !expr_is(expr, OP_LIST) && !expr_is(expr, OP_NEGATE))
    return expr->kind == EXPR_CONSTANT;
  for (size_t i = 0; i < expr->count; i++)
    if (!is_literal(expr->args[i]))
      return false;
  return true;
}

// Notes the value of the term if `whole`, and those of the paths in it.
static void note_values(Walk *walk, const Expr *term, const Scope *scope, bool whole) {
  if (is_literal(term) || expr_is_binder(term) || walk->result.facts.count == MOST_FACTS)
    return;
  Value value;
  bool defined = (whole || is_path(term)) && evaluate_in(walk->evaluator, term, scope, &value);
  if (defined)
    add_fact(walk, expr_text(walk->evaluator->arena, term), value);
  for (size_t i = 0; i < term->count && !(defined && is_path(term)); i++)
    note_values(walk, term->args[i], scope, false);
}

static void descend(Walk *walk, const Expr *formula, const Scope *scope, bool blamed);

static void descend_connective(Walk *walk, const Expr *formula, const Scope *scope, Truth truth,
                               bool blamed) {
  if (formula->op == OP_IMPLIES && truth != TRUTH_TRUE) {
    bool premise_holds = truth_in(walk->evaluator, formula->args[0], scope) == TRUTH_TRUE;
    descend(walk, formula->args[premise_holds], scope, blamed);
    if (premise_holds && !(scope && scope->guard == formula->args[0]))
      descend(walk, formula->args[0], scope, false);
    return;
  }
  Truth needs_all = formula->op == OP_AND ? TRUTH_TRUE : TRUTH_FALSE;
  for (size_t i = 0; i < formula->count; i++) {
    if (truth == needs_all || formula->op == OP_IMPLIES) {
      descend(walk, formula->args[i], scope, false);
    } else if (truth_in(walk->evaluator, formula->args[i], scope) == truth) {
      descend(walk, formula->args[i], scope, blamed);
      return;
    }
  }
}

static void descend_binder(Walk *walk, const Expr *binder, const Scope *scope, Truth truth,
                           bool blamed) {
  Scope inner = {.name = binder->name, .outer = scope};
  if (binder->kind == EXPR_LET) {
    if (evaluate_in(walk->evaluator, binder->args[0], scope, &inner.value))
      descend(walk, expr_body(binder), &inner, blamed);
    return;
  }
  const Value *decider = evaluator_decider(walk->evaluator, binder);
  Range range = quantifier_range(walk->evaluator, binder, scope);
  Truth exhaustive = binder->kind == EXPR_FOR_ALL ? TRUTH_TRUE : TRUTH_FALSE;
  if (truth == exhaustive || !decider || range.gap.kind != FAULT_NONE) {
    if (range.guard)
      note_values(walk, range.guard->args[1], scope, true);
    return;
  }
  inner.value = *decider;
  inner.guard = range.guard;
  add_fact(walk, expr_shown_name(binder->name), inner.value);
  descend(walk, expr_body(binder), &inner, blamed);
}

// `blamed` says that this part accounts for the failure by itself.
static void descend(Walk *walk, const Expr *formula, const Scope *scope, bool blamed) {
  Truth truth = truth_in(walk->evaluator, formula, scope);
  if (truth == TRUTH_UNKNOWN && walk->evaluator->fault.kind == FAULT_OUT_OF_FUEL)
    return;
  if (blamed && formula->kind != EXPR_CONSTANT) {
    walk->result.culprit = formula;
    walk->culprit_truth = truth;
    walk->culprit_fault = walk->evaluator->fault;
  }
  if (expr_is(formula, OP_NOT))
    descend(walk, formula->args[0], scope, blamed);
  else if (expr_is(formula, OP_AND) || expr_is(formula, OP_OR) || expr_is(formula, OP_IMPLIES))
    descend_connective(walk, formula, scope, truth, blamed);
  else if (expr_is_binder(formula) && formula->kind != EXPR_LAMBDA)
    descend_binder(walk, formula, scope, truth, blamed);
  else if (is_path(formula))
    note_values(walk, formula, scope, true);
  else
    for (size_t i = 0; i < formula->count; i++)
      note_values(walk, formula->args[i], scope, true);
}

Explanation explain_failure(Evaluator *evaluator, const Expr *formula) {
  Arena *arena = evaluator->arena;
  Walk walk = {evaluator, .result.culprit = formula, .culprit_truth = TRUTH_FALSE};
  evaluator->keeps_deciders = true;
  descend(&walk, formula, NULL, true);
  evaluator->keeps_deciders = false;

  Buffer message = {.arena = arena};
  if (walk.culprit_truth == TRUTH_UNKNOWN)
    buffer_add(&message, fault_text(arena, walk.culprit_fault));
  else
    buffer_printf(&message, "%s is %s", expr_text(arena, walk.result.culprit).data,
                  walk.culprit_truth == TRUTH_TRUE ? "true" : "false");
  if (walk.result.facts.count > 0)
    buffer_printf(&message, ", where %s", facts_text(arena, walk.result.facts).data);
  walk.result.message = buffer_text(&message);
  return walk.result;
}

Text facts_text(Arena *arena, Facts facts) {
  Buffer out = {.arena = arena};
  VEC_EACH (fact, facts) {
    buffer_printf(&out, "%s%.*s = ", out.size ? ", " : "", TEXT_ARGS(fact->key));
    value_write(&out, fact->value);
  }
  return buffer_text(&out);
}

Json facts_json(Arena *arena, Facts facts) {
  Json object = json_object();
  VEC_EACH (fact, facts) {
    if (!json_find(&object, fact->key))
      json_add(arena, &object, fact->key, value_to_json(arena, fact->value));
  }
  return object;
}
