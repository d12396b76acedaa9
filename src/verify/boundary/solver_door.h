// The door for SMT-LIB. A query asserts that a property fails, so `unsat` is the solver's word that
// it holds.
#pragma once

#include "verify/boundary/evidence.h"
#include "verify/tools/solver.h"

#define CLAIM_SMT "smt-unsat"

typedef struct {
  Solver solver;
  Text version;
  const ClaimTerms *terms;
  const SmtQuery *query;
} SolverCase;

// The subject is the query as the solver is given it.
BodyClaim *solver_claim(Arena *arena, const SolverCase *asked);
Ruling solver_door(Arena *arena, const SolverCase *asked, const Budget *budget,
                   SolverAnswer *answer);
