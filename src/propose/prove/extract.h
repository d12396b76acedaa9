// Proof extraction: the facts that the proved goals rest on, as the lemmas of a certificate.
#pragma once

#include "language/certificate/proof.h"
#include "propose/prove/search.h"

typedef struct {
  const Proof *proof;
  VEC(size_t) goals; // the places in the claim of the goals that it shows, in its order
} Extract;

// What a search that has run proved, in its arena. There may be no goals.
Extract extract_proof(const Search *search);
