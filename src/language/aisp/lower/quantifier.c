// Lowers quantifiers, sums and set comprehensions.
#include "language/aisp/lower/lowering.h"

static const Expr *lambda(AispLowering *lowering, const Expr *variable, const Expr *body) {
  return body ? expr_binder(lowering->arena, EXPR_LAMBDA, variable->name, &ANY_SORT, body) : NULL;
}

static bool gives_domain(AispOperator op) {
  return op == AISP_OP_IN || op == AISP_OP_COLON;
}

static const Expr *guard_of(AispLowering *lowering, const AispNode *binding, const AispNode *name,
                            const Local *outer, const Local *inner) {
  const AispNode *domain = binding->children[binding->count - 1];
  if (binding->op == AISP_OP_NONE)
    return expr_boolean(lowering->arena, true);
  if (gives_domain(binding->op))
    return lower_membership(lowering, domain, inner->value, outer);
  const AispNode relation = {
      AISP_INFIX, binding->op, binding->span, binding->text, (const AispNode *[]){name, domain},
      .count = 2};
  const Expr *guard = lower_value(lowering, &relation, inner);
  if (lowering->stuck == &relation)
    lowering->stuck = binding;
  return guard;
}

// The binder from the name at `place` of its binding at `index` onwards.
static const Expr *quantify(AispLowering *lowering, const AispNode *binder, size_t index,
                            size_t place, const Local *locals) {
  const AispNode *binding = binder->children[index];
  if (index + 1 == binder->count)
    return lower_value(lowering, binding, locals);
  if (place + (binding->op != AISP_OP_NONE) >= binding->count)
    return quantify(lowering, binder, index + 1, 0, locals);
  if (!lowering_enter(lowering))
    return NULL;
  const AispNode *name = binding->children[place];
  const Sort *sort = gives_domain(binding->op)
                         ? lower_sort(lowering, binding->children[binding->count - 1], locals)
                         : &ANY_SORT;
  // What an unknown type holds cannot be tested, so only a plain sort may narrow a variable.
  const Expr *variable =
      fresh_variable(lowering, name->text, sort->kind <= SORT_NAMED ? sort : &ANY_SORT);
  const Local *inner = local_add(lowering, locals, name->text, variable);
  const Expr *guard = guard_of(lowering, binding, name, locals, inner);
  const Expr *body = guard ? quantify(lowering, binder, index, place + 1, inner) : NULL;
  lowering->depth--;
  // In `∀prose: Ambig>0.4`, some name depends on the variable without saying so.
  FreeSymbols used = {};
  if (body && expr_is_true(guard) &&
      (expr_free_symbols(lowering->arena, body, &used), used.uses.count) &&
      !map_find(&used.seen, variable->name))
    return NULL;
  const bool is_universal = binder->op == AISP_OP_FOR_ALL;
  if (body && !expr_is_true(guard))
    body = folded_pair(lowering, is_universal ? OP_IMPLIES : OP_AND, guard, body);
  const ExprKind kind = is_universal                          ? EXPR_FOR_ALL
                        : binder->op == AISP_OP_EXISTS_UNIQUE ? EXPR_EXISTS_UNIQUE
                                                              : EXPR_EXISTS;
  return body ? expr_binder(lowering->arena, kind, variable->name, variable->sort, body) : NULL;
}

const Expr *lower_binder(AispLowering *lowering, const AispNode *binder, const Local *locals) {
  const AispNode *first = binder->children[0];
  const bool binds_one = binder->count == 2 && first->count == 1U + (first->op != AISP_OP_NONE);
  if (binder->op == AISP_OP_LAMBDA || binder->op == AISP_OP_PI || binder->op == AISP_OP_SIGMA ||
      (binder->op == AISP_OP_EXISTS_UNIQUE && !binds_one))
    return NULL;
  const Expr *formula = quantify(lowering, binder, 0, 0, locals);
  return binder->op == AISP_OP_EXISTS_NONE ? folded_one(lowering, OP_NOT, formula) : formula;
}

const Expr *lower_comprehension(AispLowering *lowering, const AispNode *node, const Local *locals) {
  const AispNode *pattern = node->children[0];
  if (!aisp_is_infix(pattern, AISP_OP_IN) || pattern->children[0]->kind != AISP_NAME ||
      is_type(lowering, pattern->children[1], locals))
    return NULL;
  const Expr *variable = fresh_variable(lowering, pattern->children[0]->text, &ANY_SORT);
  const Local *inner = local_add(lowering, locals, pattern->children[0]->text, variable);
  Exprs conditions = {};
  for (size_t i = 1; i < node->count; i++)
    vec_push(lowering->arena, &conditions, lower_value(lowering, node->children[i], inner));
  return folded_pair(
      lowering, OP_FILTER, lower_value(lowering, pattern->children[1], locals),
      lambda(lowering, variable, folded(lowering, OP_AND, conditions.items, conditions.count)));
}
