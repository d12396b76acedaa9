// The binding Δ⊗λ of two contracts.
#pragma once

#include "verify/meaning/reasoning.h"

typedef enum {
  BINDING_CRASH,
  BINDING_NULL,
  BINDING_ADAPT,
  BINDING_ZERO_COST,
} BindingState;

typedef struct {
  const AispDocument *upstream, *downstream;
  Text post, pre; // the names of the two conditions
} Hop;

typedef struct {
  BindingState state;
  bool is_unknown; // state 2 for want of a clause or a proof, not for a known mismatch
  const char *reason;
  const char *by; // what proved state 0 or 3
  Text script;    // that a solver was given for it
  Facts counterexample;
  VEC(Text) missing[2]; // clauses, of the upstream and of the downstream
  VEC(Text) droppable;  // in state 3: the checks of the downstream
} HopBinding;

HopBinding aisp_bind(Reasoner *reasoner, const Hop *hop);
