// The finite models of a theory at one size, as a problem for the SAT solver.
#pragma once

#include "propose/refute/finite/cadical_adapter.h"
#include "propose/refute/finite/clause.h"
#include "propose/refute/finite/quarry.h"
#include "support/base/map.h"

typedef struct {
  Quarry *quarry;
  Layout layout;
  SatSolver *solver;
  int variable_count;
  Map results;    // of the lookups that are encoded
  int *selectors; // for each goal of the claim, the literal that denies it; 0 until it is needed
  size_t clause_count;
} Encoding;

// Whether no symbol has more than two arguments.
bool encoding_takes(const Signature *signature);
// Encodes the hypotheses. False if that alone would take half the budget. Either way, free it.
bool encoding_start(Encoding *encoding, Quarry *quarry, uint32_t size);
void encoding_free(Encoding *encoding);

// The literal that says that the cell holds the value.
int encoding_cell(const Encoding *encoding, int32_t cell, uint32_t value);
// The literal that says that the claim's goal in this place fails.
int encoding_denial(Encoding *encoding, size_t goal);
// Searches for about `ticks`, and offers the model to the quarry if there is one.
SatResult encoding_solve(Encoding *encoding, const int *assumptions, size_t count, uint64_t ticks);
