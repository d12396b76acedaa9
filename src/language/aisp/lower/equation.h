// Universally quantified equations, as laws for the equational engine.
#pragma once

#include "language/algebra/law.h"
#include "language/logic/expr.h"

// The claim that the equations among the assumptions imply the goal. False unless the goal is an
// equation or a Horn clause of equations, between uninterpreted terms of one type.
// `*is_whole` says whether every assumption became a hypothesis.
bool equational_claim(Arena *arena, const Map *declared, Exprs assumptions, const Expr *goal,
                      Claim *claim, bool *is_whole);
