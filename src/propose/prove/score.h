// The heuristic: how promising a conclusion looks. Lower is better.
#pragma once

#include "propose/prove/flatterm.h"

typedef struct {
  uint8_t symbol, variable;        // the cost of each occurrence
  uint8_t larger_side, other_side; // factors for the sides of an equation
  uint8_t depth;                   // the cost of each inference in the longest line behind it
  bool shares_subterms;            // a subterm that recurs costs as one symbol
} Scoring;

// Scores the consecutive sides of a conclusion and of its premises.
uint32_t score_clause(const Scoring *scoring, const Cell *terms, size_t premise_count,
                      unsigned depth);
