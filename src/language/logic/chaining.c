// Backward chaining. Goals are ground, so rules are matched and never unified.
#include "language/logic/chaining.h"

#include "support/base/map.h"

enum {
  DEEPEST = 12
};

// For all values of the variables, the premises give the conclusion.
typedef struct {
  Exprs variables; // their binders
  Exprs premises;
  const Expr *conclusion;
} Clause;

typedef struct {
  Arena *arena;
  Budget *budget;
  VEC(Clause) clauses;
  Exprs terms; // ground arguments, for variables that a conclusion leaves open
  size_t fresh_count;
} Prover;

static Exprs extended(Arena *arena, Exprs list, const Expr *item) {
  list.capacity = list.count;
  vec_push(arena, &list, item);
  return list;
}

static void note_terms(Prover *prover, const Expr *expr) {
  for (size_t i = 0; !expr_is_binder(expr) && i < expr->count; i++) {
    bool is_new = expr->kind == EXPR_SYMBOL;
    VEC_EACH (term, prover->terms)
      is_new = is_new && budget_spend(prover->budget, 1) && !expr_equal(*term, expr->args[i]);
    if (is_new)
      vec_push(prover->arena, &prover->terms, expr->args[i]);
    note_terms(prover, expr->args[i]);
  }
}

static void assume(Prover *prover, Clause clause, const Expr *formula) {
  Arena *arena = prover->arena;
  // A variable with a sort cannot take just any term.
  if (formula->kind == EXPR_FOR_ALL && formula->sort->kind == SORT_ANY) {
    clause.variables = extended(arena, clause.variables, formula);
    assume(prover, clause, expr_body(formula));
  } else if (expr_is(formula, OP_IMPLIES)) {
    clause.premises = extended(arena, clause.premises, formula->args[0]);
    assume(prover, clause, formula->args[1]);
  } else if (expr_is(formula, OP_AND)) {
    for (size_t i = 0; i < formula->count; i++)
      assume(prover, clause, formula->args[i]);
  } else {
    clause.conclusion = formula;
    vec_push(arena, &prover->clauses, clause);
    if (!clause.variables.count)
      note_terms(prover, formula);
  }
}

// `values` has each variable, with NULL until it is bound.
static bool match(const Expr *pattern, const Expr *ground, const Map *values) {
  MapValue *value = expr_is_variable(pattern) ? map_find(values, pattern->name) : NULL;
  if (value)
    return value->constant ? expr_equal(value->constant, ground)
                           : (value->constant = ground) != NULL;
  if (pattern->kind != ground->kind || !pattern->count || expr_is_binder(pattern))
    return !values->count || !expr_is_binder(pattern) ? expr_equal(pattern, ground) : false;
  bool matches = pattern->count == ground->count && pattern->op == ground->op &&
                 text_equal(pattern->name, ground->name);
  for (size_t i = 0; matches && i < pattern->count; i++)
    matches = match(pattern->args[i], ground->args[i], values);
  return matches;
}

static bool prove(Prover *prover, const Expr *goal, int depth);

static bool prove_premises(Prover *prover, const Clause *clause, const Map *values, int depth) {
  VEC_EACH (variable, clause->variables) {
    MapValue *value = map_find(values, (*variable)->name);
    if (value->constant)
      continue;
    for (size_t i = 0; i < prover->terms.count && budget_spend(prover->budget, 1); i++) {
      value->constant = prover->terms.items[i];
      if (prove_premises(prover, clause, values, depth))
        return true;
    }
    value->constant = NULL;
    return false;
  }
  VEC_EACH (premise, clause->premises)
    if (!budget_spend(prover->budget, 8 * (uint64_t)(*premise)->size) ||
        !prove(prover, expr_substitute(prover->arena, *premise, values), depth - 1))
      return false;
  return true;
}

static bool prove_by_clause(Prover *prover, const Expr *goal, int depth) {
  for (size_t i = 0; i < prover->clauses.count && budget_spend(prover->budget, 8 + goal->size);
       i++) {
    const Clause clause = prover->clauses.items[i];
    Map values = {};
    VEC_EACH (variable, clause.variables)
      map_insert(prover->arena, &values, (*variable)->name, NULL);
    if ((depth || !clause.premises.count) && match(clause.conclusion, goal, &values) &&
        prove_premises(prover, &clause, &values, depth))
      return true;
  }
  return false;
}

static bool prove(Prover *prover, const Expr *goal, int depth) {
  Arena *arena = prover->arena;
  if (expr_is_oversized(goal) || !budget_hold(prover->budget, arena->bytes))
    return false;
  if (expr_is_true(goal) || prove_by_clause(prover, goal, depth))
    return true;
  if (goal->kind == EXPR_FOR_ALL) {
    Map values = {};
    map_insert(arena, &values, goal->name, NULL)->constant =
        expr_variable(arena, text_format(arena, "#any%zu", prover->fresh_count++));
    return prove(prover, expr_substitute(arena, expr_body(goal), &values), depth);
  }
  if (expr_is(goal, OP_IMPLIES)) {
    const size_t before = prover->clauses.count;
    assume(prover, (Clause){}, goal->args[0]);
    const bool follows = prove(prover, goal->args[1], depth);
    prover->clauses.count = before;
    return follows;
  }
  const bool needs_all = expr_is(goal, OP_AND);
  for (size_t i = 0; (needs_all || expr_is(goal, OP_OR)) && i < goal->count; i++)
    if (prove(prover, goal->args[i], depth) != needs_all)
      return !needs_all;
  return needs_all;
}

bool chaining_proves(Arena *arena, Exprs rules, const Expr *goal, Budget *budget) {
  Prover prover = {arena, .budget = budget};
  VEC_EACH (rule, rules)
    assume(&prover, (Clause){}, *rule);
  note_terms(&prover, goal);
  for (int depth = 0; depth <= DEEPEST; depth++)
    if (prove(&prover, goal, depth))
      return true;
  return false;
}
