// Ordered rewriting with the equations of a convergent model, as the kernel does it: plainly.
#pragma once

#include "language/certificate/convergent.h"
#include "verify/kernel/kernel.h"

// What the variables of the terms being rewritten stand for.
typedef enum {
  ANY_TERMS,    // any ground terms
  RISING_TERMS, // ground terms that rise with the variables' numbers
  GENERATORS,   // themselves
} Reading;

typedef struct {
  Equation sides;
  uint32_t variable_count;
  bool oriented; // no instance increases
} DirectedRule;

typedef struct {
  Check *check;
  Arena *arena; // for the terms that rewriting builds
  const TermOrder *order;
  uint32_t least; // the least constant
  VEC(DirectedRule) rules;
  const Term **bindings; // scratch, for the variables of any rule
} RewriteSystem;

// Whether s ≥ t in every instance that the reading allows. It may miss, except on generators. False
// once the check has failed.
bool is_at_least(const RewriteSystem *system, Reading reading, const Term *s, const Term *t);

// Every instance of the term rewrites to that of the result; on generators the result is the normal
// form. NULL once the check has failed.
const Term *normal_form(const RewriteSystem *system, Reading reading, const Term *term);

// Whether the sides of every ground instance rewrite to one term. It may miss.
bool is_ground_joinable_pair(const RewriteSystem *system, Equation pair);

// Spends for a walk over the term. False, and the check fails, if it is too large.
bool afford_term(const RewriteSystem *system, const Term *term);
