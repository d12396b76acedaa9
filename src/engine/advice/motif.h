// Motifs: lemmas that recur in proofs from different hypotheses. A schema is a motif of which
// others are instances. Accepted ones are offered to the prover as hints.
#pragma once

#include "language/certificate/proof.h"
#include "remember/book/book.h"
#include "support/base/map.h"

typedef struct {
  Law law;
  size_t proofs;
} Motif;

// Start from `{arena}`.
typedef struct {
  Arena *arena;
  VEC(Motif) list;
  Map places;
} Motifs;

// For a proof about magmas. Fits ProofVisitor.
void motifs_observe(void *motifs, const Certificate *certificate, const Proof *proof);

// Offers the commonest, and gives those proposals as an array.
Json motifs_propose(Book *book, Motifs *motifs, size_t most);

// For each lemma of a proof of one goal, how many steps cite it.
size_t *proof_citations(Arena *arena, const Proof *proof);
