// Finds lemmas that end the infinite descents of a proof about a tree magma.
#pragma once

#include "propose/refute/tree/prover.h"
#include "support/base/map.h"

typedef VEC(Derivation) Derivations;

typedef struct {
  Arena *arena;
  Arena *theory_arena; // holds the prover's theory
  Prover *prover;
  TreeMagma *magma;
  Derivations *derivations; // one for each of the magma's lemmas
  Map tried;                // the conjectures about the present rules
} LemmaSearch;

// Looks for small patterns that recur in the branches which the prover found too deep, and tries to
// prove by induction that they cannot occur, or force an equality. True if it added a lemma to the
// magma and to the prover's theory.
bool lemmas_find(LemmaSearch *search, uint64_t ticks);
