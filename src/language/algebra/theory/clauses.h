// From formulas to Horn clauses, and from those to a claim. Private to this folder.
#pragma once

#include "language/algebra/theory/syntax.h"

// Equations, of which one holds or one of the others fails.
typedef struct {
  VEC(Equation) holding, failing;
} TheoryClause;

typedef VEC(TheoryClause) TheoryClauses;

typedef struct {
  SyntaxReader *source; // of the formula at hand
  Signature signature;
  Map skolems;        // the places of Skolem functions
  bool capitals_vary; // variables start with a capital, and not with u to z
  uint32_t variable_count;
} Clausifier;

// The clauses of the formula, or of its negation. Its free variables are universal.
TheoryClauses clausify(Clausifier *clausifier, const Syntax *formula, bool is_denied);
// The clauses of a disjunction.
TheoryClauses clauses_either(Clausifier *clausifier, TheoryClauses a, TheoryClauses b);
// Appends them as laws. Fails, at `offset`, if one is not a Horn clause.
void clauses_to_laws(Clausifier *clausifier, TheoryClauses clauses, size_t offset, Laws *laws);
// The claim that the laws contradict each other. Unless `keeps_denials`, a last ground inequation
// becomes the goal, and the constants that only it has become variables.
TheoryProblem problem_of_laws(Arena *arena, const Clausifier *clausifier, Laws laws, Laws hints,
                              bool keeps_denials);
