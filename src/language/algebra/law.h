// Laws, and claims that some laws imply others.
#pragma once

#include "language/algebra/term.h"

typedef struct {
  const Term *left;
  const Term *right;
} Equation;

// A Horn clause of equations: for all values of its variables, if every premise holds, so does the
// conclusion. Most laws have no premise. A law without a conclusion (NULL sides) denies that its
// premises hold together, as `0 != 1` does; with no premise either, it is plain falsity. So "some x
// has s = t" is claimed by denying s = t among the hypotheses, with falsity as the goal.
typedef struct {
  Equation conclusion;
  const Equation *premises;
  uint32_t premise_count;
  uint32_t variable_count;           // each variable's index is below it
  const char *const *variable_names; // as the user wrote them, or NULL
} Law;

// The hypotheses together imply each goal, in every algebra with a carrier that is not empty.
// A person asks about one goal; a map asks about many at once.
typedef struct {
  const Signature *signature;
  const Law *hypotheses;
  size_t hypothesis_count;
  const Law *goals;
  size_t goal_count;
} Claim;

Law law_of_equation(const Term *left, const Term *right);

static inline bool law_is_denial(const Law *law) {
  return !law->conclusion.left;
}

static inline bool law_is_equation(const Law *law) {
  return law->premise_count == 0 && !law_is_denial(law);
}

size_t law_size(const Law *law); // symbols and variables in all
Law law_copy(Arena *arena, const Law *law);
Law law_mirror(Arena *arena, const Law *law);

// Whether the laws are the same, apart from the names of variables and the order of the
// conclusion's sides. If so, `a` becomes `b` by sending variable i to (*renaming)[i], which is NULL
// for a variable that does not occur, and then swapping the sides if *swapped. Both may be NULL.
bool law_variant(Arena *arena, const Law *a, const Law *b, const Term ***renaming, bool *swapped);

// One binary symbol, and every law an equation.
bool claim_is_magma(const Claim *claim);
// The claim about one of the goals. It borrows from `claim`.
Claim claim_narrow(const Claim *claim, size_t goal);
// The same, for the goals at these places.
Claim claim_select(Arena *arena, const Claim *claim, const size_t *goals, size_t count);
Claim claim_copy(Arena *arena, const Claim *claim);
Claim claim_mirror(Arena *arena, const Claim *claim);
// Whether two claims of one goal each have equal signatures, and laws that are variants of each
// other, with the hypotheses in any order.
bool claim_variant(Arena *arena, const Claim *a, const Claim *b);

// An index for finding things again. Variants have equal keys; confirm a match with law_variant or
// claim_variant.
typedef struct {
  uint64_t low;
  uint64_t high;
} ClaimKey;

ClaimKey law_key(const Signature *signature, const Law *law);
ClaimKey claim_key(const Claim *claim, size_t goal);
