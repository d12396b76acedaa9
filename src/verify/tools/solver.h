// An SMT solver, Z3 or cvc5, as a verifier.
#pragma once

#include "language/logic/smt/model.h"

#define SOLVER_MISSING "no SMT solver is installed: install z3 or cvc5"

typedef struct {
  const char *name;
  const char *path; // NULL if neither is on PATH
} Solver;

Solver solver_find(Arena *arena);
// As it prints it, or "none".
Text solver_version(Arena *arena, const Solver *solver);

typedef enum {
  SOLVER_UNSAT,
  SOLVER_SAT,
  SOLVER_UNKNOWN,
  SOLVER_REFUSED, // it found a mistake in the script
} SolverVerdict;

typedef struct {
  SolverVerdict verdict;
  const char *reason; // unless it decided
  SmtModel model;     // if sat; a model that our evaluator finds false makes the verdict unknown
  Text model_text;
  const Sexp *core; // if unsat and asked for: the names of assertions that suffice; may be NULL
} SolverAnswer;

// Runs the solver until the budget's deadline. May be called from several threads.
SolverAnswer solver_ask(Arena *arena, const Solver *solver, const SmtQuery *query, bool wants_core,
                        const Budget *budget);
