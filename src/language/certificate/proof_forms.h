// The parts of CertificateKind that proofs and finite proofs share.
#pragma once

#include "language/certificate/proof.h"

// {"lemmas": [[law, chain], ...], "goals": [chain, ...]}
//
// A chain is an array of steps, and a step is [citation, path, values], followed by an array of
// chains if the cited law has premises. A citation is h, l or p, for a hypothesis, lemma or
// premise, and its place from 0, after a minus sign if the step is reversed: "h0", "-l12". A lemma
// shown by inversion ends with [outer, inner, variable].
Json proof_write(Arena *arena, const Certificate *certificate);
const void *proof_read(Arena *arena, const Claim *claim, const Json *json);

void proof_describe(Buffer *out, const Certificate *certificate);
void proof_detail(Arena *arena, const Certificate *certificate, Json *answer);

const void *proof_narrow(Arena *arena, const Certificate *certificate, const size_t *goals,
                         size_t count);
const void *proof_mirror(Arena *arena, const Certificate *certificate);
