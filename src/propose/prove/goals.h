// The goals of a search, as ground terms that are kept in normal form. A goal is proved when its
// sides meet. Goals share their sides, so thousands cost little more than their distinct terms.
#pragma once

#include "propose/prove/alphabet.h"

typedef struct {
  const Cell *original;
  const Cell *normal;
  Trace trace;    // from the one to the other
  size_t refresh; // the last one in which it was normalised
} GoalSide;

typedef struct {
  size_t place; // in the claim
  GoalSide *sides[2];
  size_t step_counts[2]; // how far along their traces the sides met
} Goal;

typedef VEC(Goal) GoalList;

typedef struct {
  GoalList open, proved;
  size_t refresh_count;
} Goals;

// Opens each goal of the claim that has a conclusion.
void goals_load(Goals *goals, Arena *arena, const Alphabet *alphabet, const Claim *claim);
// Normalises the open goals, and moves those whose sides meet to `proved`.
void goals_refresh(Goals *goals, Rewriter *rewriter);
