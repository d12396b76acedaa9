// Deriving a certificate for a claim of one goal from the book's accepted entries. What comes back
// is a proposal, which the kernel has yet to check.
#pragma once

#include "remember/book/known_models.h"

// Start from `{book, arena, diagnostics}`.
typedef struct {
  Book *book;
  Arena *arena;
  Diagnostics *diagnostics;
  Cids sources; // the evidence records that the last result rests on
} Deriver;

// The entry that settles or obstructs the claim itself, and the place of its goal there.
const Evidence *derive_find(Deriver *deriver, const Claim *claim, size_t *goal);

// Each gives NULL if it finds nothing.

const Certificate *derive_by_duality(Deriver *deriver, const Claim *claim);
const Certificate *derive_by_transitivity(Deriver *deriver, const Claim *claim);
// From a refutation that has a stronger hypothesis and a weaker goal.
const Certificate *derive_by_contraposition(Deriver *deriver, const Claim *claim);
// From the first of the models that refutes the claim, as it is or mirrored.
const Certificate *derive_from_models(Deriver *deriver, const Claim *claim,
                                      const Certificate *const *models, size_t count);
