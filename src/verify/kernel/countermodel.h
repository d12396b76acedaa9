// What the checkers of models with numbered elements share. Each supplies a way to judge a law.
#pragma once

#include "language/certificate/model/interpretation.h"
#include "verify/kernel/kernel.h"

typedef struct {
  Interpretation meaning;
  int64_t least, most; // the elements that an assignment may use
  void *state;
  // Judges the law exactly, unless the budget ends. If it fails, `values` says where.
  Standing (*judge)(void *state, const Law *law, Budget *budget, int64_t *values);
} Countermodel;

// The standing of a law after a complete search for a failing assignment, under this budget.
Standing standing_after_search(bool found, const Budget *budget);

// Whether each hypothesis holds in the model, and each goal fails under its assignment.
bool countermodel_check(Check *check, const Countermodel *model, const Claim *claim,
                        const Assignment *assignments);
// As a checker's `survey`.
void countermodel_survey(Check *check, const Countermodel *model, const Law *laws, size_t count,
                         uint8_t *standings);
// An assignment that breaks each goal, or NULL.
const Assignment *countermodel_assignments(Check *check, const Countermodel *model,
                                           const Claim *claim);
