// The door through which a stored or imported witness becomes evidence again.
#pragma once

#include "verify/boundary/evidence.h"

// Our own signature suffices. Under any other, a certificate is checked again by the kernel, and
// the rest needs a good signature from a trusted signer on every witness that it rests on.
// Otherwise NULL, and `*fault` says why.
const Evidence *boundary_recall(Arena *arena, const Dossier *dossier, const Trust *trust,
                                const char **fault);
