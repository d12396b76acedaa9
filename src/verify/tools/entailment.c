// The ways of settling a question, from the cheapest.
#include "verify/tools/entailment.h"

#include "language/logic/chaining.h"
#include "language/logic/smt/write.h"
#include "support/base/random.h"

enum {
  QUICK_TICKS = 100000, // about a tenth of the time that a solver needs to start
  MOST_EVALUATED_VARIABLES = 16,
  MOST_GUESSES = 200,
  MOST_LANDMARKS = 48,
};

static Entailment holds(Arena *arena, const Question *question, const char *by) {
  Entailment result = {ENTAILMENT_HOLDS, .by = by};
  for (size_t i = 0; i < question->assumptions.count; i++)
    vec_push(arena, &result.used, i);
  return result;
}

static const Expr *goal_of(Arena *arena, const Question *question) {
  return question->goal ? question->goal : expr_boolean(arena, false);
}

static const Expr *implication_of(Arena *arena, const Question *question) {
  return expr_binary(arena, OP_IMPLIES,
                     expr_all(arena, question->assumptions.items, question->assumptions.count),
                     goal_of(arena, question));
}

// Tries every value of the free variables, whose ranges the assumptions must give.
static Entailment by_evaluation(Arena *arena, const Question *question, const Budget *whole) {
  const Expr *formula = implication_of(arena, question);
  FreeSymbols symbols = {};
  Exprs binders = {};
  if (expr_is_oversized(formula))
    return (Entailment){};
  expr_free_symbols(arena, formula, &symbols);
  for (size_t i = symbols.uses.count; i-- > 0 && symbols.uses.count <= MOST_EVALUATED_VARIABLES;) {
    const Expr *use = symbols.uses.items[i];
    const MapValue *declared = map_find(question->declared, use->name);
    formula = expr_binder(arena, EXPR_FOR_ALL, use->name, declared ? declared->constant : &ANY_SORT,
                          formula);
    vec_push(arena, &binders, formula);
  }
  Budget budget = budget_part(whole, QUICK_TICKS);
  Evaluator evaluator = {arena, &budget, &NO_MODEL, .keeps_deciders = true};
  const Truth truth = evaluate_formula(&evaluator, formula);
  if (truth != TRUTH_FALSE)
    return truth == TRUTH_TRUE ? holds(arena, question, "evaluation") : (Entailment){};
  Entailment result = {ENTAILMENT_FAILS, .by = "evaluation"};
  while (binders.count) {
    const Expr *binder = vec_pop(&binders);
    vec_push(arena, &result.facts, (Field){binder->name, *evaluator_decider(&evaluator, binder)});
  }
  return result;
}

typedef struct {
  int64_t items[MOST_LANDMARKS];
  uint32_t count;
} Landmarks;

// The integers at and beside the formula's constants, where its truth is likely to change.
static void find_landmarks(const Expr *expr, Landmarks *landmarks) {
  const bool is_small = expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_NUMBER &&
                        !expr->value.number.large && expr->value.number.small > INT64_MIN &&
                        expr->value.number.small < INT64_MAX;
  for (int offset = -1; is_small && offset <= 1 && landmarks->count < MOST_LANDMARKS; offset++)
    landmarks->items[landmarks->count++] = expr->value.number.small + offset;
  for (size_t i = 0; i < expr->count; i++)
    find_landmarks(expr->args[i], landmarks);
}

// Looks for a counterexample among those, if every free symbol is a declared number or truth value.
static Entailment by_guessing(Arena *arena, const Question *question, Budget budget) {
  const Expr *formula = implication_of(arena, question);
  if (expr_is_oversized(formula))
    return (Entailment){};
  FreeSymbols symbols = {};
  Landmarks landmarks = {{0, 1}, 2};
  Random random = {};
  expr_free_symbols(arena, formula, &symbols);
  find_landmarks(formula, &landmarks);
  for (int guess = 0; guess < MOST_GUESSES && budget_spend(&budget, symbols.uses.count); guess++) {
    Entailment result = {ENTAILMENT_FAILS, .by = "evaluation"};
    Model model = {};
    VEC_EACH (use, symbols.uses) {
      const MapValue *declared = map_find(question->declared, (*use)->name);
      const Sort *sort = declared && expr_is_variable(*use) ? declared->constant : &ANY_SORT;
      if (sort->kind != SORT_BOOL && sort->kind != SORT_INT && sort->kind != SORT_REAL)
        return (Entailment){};
      const Value value =
          sort->kind == SORT_BOOL
              ? value_boolean(random_below(&random, 2))
              : value_integer(landmarks.items[random_below(&random, landmarks.count)]);
      model_define(arena, &model, (*use)->name, value);
      vec_push(arena, &result.facts, (Field){(*use)->name, value});
    }
    if (evaluate_formula(&(Evaluator){arena, &budget, .model = &model}, formula) == TRUTH_FALSE)
      return result;
  }
  return (Entailment){};
}

Entailment entail_alone(Arena *arena, const Question *question, const Budget *budget) {
  const Entailment result = by_evaluation(arena, question, budget);
  Budget part = budget_part(budget, QUICK_TICKS);
  if (result.verdict == ENTAILMENT_UNKNOWN &&
      chaining_proves(arena, question->assumptions, goal_of(arena, question), &part))
    return holds(arena, question, "rules");
  return result.verdict == ENTAILMENT_UNKNOWN
             ? by_guessing(arena, question, budget_part(budget, QUICK_TICKS))
             : result;
}

// Assumptions that cannot be written are left out, which can only cost a proof.
static bool write_question(SmtWriter *writer, const Question *question) {
  Arena *arena = writer->typing->arena;
  const size_t count = question->assumptions.count;
  const Expr *denial = expr_unary(arena, OP_NOT, goal_of(arena, question));
  bool *is_typed = NEW_ARRAY(arena, bool, count);
  if (!typing_add(writer->typing, denial))
    return false;
  for (size_t i = 0; i < count; i++)
    is_typed[i] = typing_add(writer->typing, question->assumptions.items[i]);
  for (size_t i = 0; i < count; i++)
    if (!is_typed[i] || !smt_assert(writer, question->assumptions.items[i], i))
      writer->is_inexact = true;
  return smt_assert(writer, denial, count);
}

static Entailment by_solver(Arena *arena, const Solver *solver, const Question *question,
                            const Budget *budget) {
  Typing typing = {arena, .declared = question->declared};
  SmtWriter writer = {.typing = &typing};
  SmtQueries queries = {};
  Entailment result = {.by = solver->name, .reason = "it cannot be put to a solver"};
  if (!write_question(&writer, question) ||
      !smt_script_read(arena, result.script = smt_script(&writer), &queries,
                       &(Diagnostics){.arena = arena}))
    return result;
  const SolverAnswer answer = solver_ask(arena, solver, queries.items, !question->goal, budget);
  result.reason = answer.reason;
  if (answer.verdict == SOLVER_UNSAT) {
    result.verdict = ENTAILMENT_HOLDS;
    int64_t label;
    if (!answer.core)
      result.used = holds(arena, question, NULL).used;
    for (size_t i = 0; sexp_at(answer.core, i); i++)
      if (text_to_integer(text_from(sexp_at(answer.core, i)->text, 1), &label) &&
          (uint64_t)label < question->assumptions.count)
        vec_push(arena, &result.used, (size_t)label);
  } else if (answer.verdict == SOLVER_SAT) {
    const bool is_confirmed = answer.model.truth == TRUTH_TRUE && !writer.is_inexact;
    result.verdict = is_confirmed ? ENTAILMENT_FAILS : ENTAILMENT_UNKNOWN;
    result.reason =
        is_confirmed ? NULL
                     : "the solver found no proof, and its counterexample could not be confirmed";
    result.is_satisfiable = true;
    VEC_EACH (shown, writer.shown)
      if (model_value(&answer.model.model, shown->name))
        vec_push(arena, &result.facts,
                 (Field){shown->shown, *model_value(&answer.model.model, shown->name)});
  }
  return result;
}

Entailment entail(Arena *arena, const Solver *solver, const Question *question,
                  const Budget *budget) {
  const Entailment alone = entail_alone(arena, question, budget);
  return alone.verdict == ENTAILMENT_UNKNOWN ? by_solver(arena, solver, question, budget) : alone;
}
