// A list of laws over one signature, in which a law can be found by any of its variants.
#pragma once

#include "language/algebra/numbering.h"
#include "support/base/map.h"

#define NO_LAW UINT32_MAX

typedef struct {
  const Signature *signature;
  const Law *laws;
  uint32_t count;
  const ClaimKey *keys;
  const uint32_t *duals; // each law's dual; NULL unless the set holds them all
  ClaimKey fingerprint;  // of all the laws, in order
  Map places;
} LawSet;

// Borrows the signature and the laws.
LawSet law_set_new(Arena *arena, const Signature *signature, Laws laws);
// The place of the first variant of the law, which is over the set's signature, or NO_LAW.
uint32_t law_set_find(const LawSet *set, const Law *law);
// "E43" for a law with a number, else the law itself.
void law_write_name(Buffer *out, const Signature *signature, const Law *law);
