// The laws that a search for finite models works with: the given ones, and what finiteness adds.
#pragma once

#include "language/algebra/numbering.h"

// The ways in which an operation is known to permute the elements.
typedef struct {
  bool rows;     // y ↦ x ◇ y for each x; or the operation itself, if it is unary
  bool columns;  // x ↦ x ◇ y for each y
  bool diagonal; // x ↦ x ◇ x
} Permuting;

typedef struct {
  const Signature *signature;
  Laws laws;
  Permuting *permuting; // for each symbol
} Theory;

// Has the same finite models as the hypotheses of the claim. Some of the `consequences`, which must
// follow from the hypotheses, may be added. It borrows from all of them.
Theory theory_of(Arena *arena, const Claim *claim, const Law *consequences, size_t count);
