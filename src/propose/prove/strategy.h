// The choices that shape one run of completion.
#pragma once

#include "propose/prove/completion.h"

typedef struct {
  TermOrderKind order;
  Heuristics heuristics;
  // Goal direction: each subterm of a goal gets a constant of its own, so that the facts about it
  // are small and are selected early.
  bool names_goal_terms;
  // Which subterms of the hypotheses get a new symbol: bit i is for the i-th candidate, the most
  // often repeated first.
  uint32_t named_patterns;
  // 0 ranks symbols by arity and rarity, and weighs each 1. Another value seeds a random
  // precedence and weights.
  uint64_t shuffle;
  // The carrier is finite, so an inverse on one side is an inverse on the other.
  bool finite;
} Strategy;
