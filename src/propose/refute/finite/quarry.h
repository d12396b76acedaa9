// The goals of an attempt that no model has broken yet.
#pragma once

#include "language/certificate/linear_kind.h"
#include "propose/route/route.h"

typedef struct {
  Attempt *attempt;
  size_t *goals; // their places in the claim
  size_t count;
  uint32_t most_variables; // of any goal
  bool *is_broken;         // by place in the claim
  int64_t *values;         // scratch for one assignment
} Quarry;

Quarry quarry_new(Attempt *attempt);

// Finds a failing assignment of the law in a model, as judge_breaks does.
typedef bool Breaker(void *model, const Law *law, Budget *budget, int64_t *values);

typedef struct {
  VEC(size_t) goals;
  VEC(Assignment) assignments;
} Catch;

// Takes out the goals that the model breaks.
Catch quarry_take(Quarry *quarry, Breaker *breaks, void *model);

// Proposes a copy of the tables, in which the hypotheses must hold, against the goals that they
// break. False if there is none.
bool quarry_offer(Quarry *quarry, const Tables *tables);
// Whether every hypothesis holds in the tables.
bool quarry_admits(const Quarry *quarry, const Tables *tables);
