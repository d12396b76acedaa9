// Whether a formula follows from others: by evaluation where the ranges are small, by the formulas'
// own rules, or else by the solver.
#pragma once

#include "verify/tools/solver.h"

typedef struct {
  const Map *declared; // names to Sorts
  Exprs assumptions;
  const Expr *goal; // NULL asks whether the assumptions contradict each other
} Question;

typedef enum {
  ENTAILMENT_UNKNOWN,
  ENTAILMENT_HOLDS,
  ENTAILMENT_FAILS, // a counterexample was evaluated
} EntailmentVerdict;

typedef struct {
  EntailmentVerdict verdict;
  const char *by;      // "evaluation", "rules" or the solver's name; or else
  const char *reason;  // why it is unknown
  Facts facts;         // the counterexample; if it is unknown, one that could not be confirmed
  bool is_satisfiable; // the solver has a model, so no proof of it rests on a contradiction
  VEC(size_t) used;    // if it holds: the places of assumptions that suffice
  Text script;         // that the solver was given
} Entailment;

// The solver gets the budget's deadline.
Entailment entail(Arena *arena, const Solver *solver, const Question *question,
                  const Budget *budget);
// The same without the solver.
Entailment entail_alone(Arena *arena, const Question *question, const Budget *budget);
