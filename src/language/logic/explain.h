// Why a formula is not true: the part that fails, and the values that make it fail.
#pragma once

#include "language/logic/evaluate.h"

typedef VEC(Field) Facts; // each key is an expression, as people read it

typedef struct {
  const Expr *culprit; // the smallest part that accounts for the failure by itself
  Facts facts;
  Text message; // "x ≤ limit is false, where x = 12, limit = 10"
} Explanation;

// The formula must have been found false or undefined. Evaluates it again, part by part, within
// the evaluator's budget; if that runs out there are fewer facts.
Explanation explain_failure(Evaluator *evaluator, const Expr *formula);

// "x = 12, limit = 10".
Text facts_text(Arena *arena, Facts facts);
Json facts_json(Arena *arena, Facts facts);
