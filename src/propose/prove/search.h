// One search: completion of a claim's hypotheses, watched by its goals.
#pragma once

#include "propose/prove/goals.h"
#include "support/base/budget.h"

typedef enum {
  SEARCH_OUT_OF_BUDGET,
  SEARCH_PROVED_ALL,   // the sides of every goal met
  SEARCH_COLLAPSED,    // all terms are equal, by the completion's newest fact
  SEARCH_CONTRADICTED, // the completion's newest fact is falsity
  SEARCH_SATURATED,    // the rules in use are ground convergent, and the open goals do not follow
  SEARCH_STUCK,        // nothing is left to do, but something was too large and was dropped
} SearchEnd;

typedef struct {
  Arena *arena;
  Claim claim;
  Strategy strategy;
  Alphabet alphabet;
  Completion *completion;
  Goals goals;
  SearchEnd end;
} Search;

// A goal with premises must be the claim's only goal. NULL if the claim is too large.
Search *search_new(Arena *arena, const Claim *claim, const Strategy *strategy);
// Favours the equations that `hint` is an instance of.
void search_hint(Search *search, const Law *hint);
// Call it once. It sets and returns `end`.
SearchEnd search_run(Search *search, Budget *budget);
