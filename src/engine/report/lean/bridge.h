// The bridge between the laws that a certificate states and the laws at hand, which may differ by
// the names of variables, the order of sides, the order of hypotheses, and duality.
#pragma once

#include "engine/report/lean/writer.h"

// A law, and a Lean term that proves it and can be an argument. A NULL proof stands for a failure,
// which the functions below have recorded with lean_refuse, and pass on.
typedef struct {
  const Law *law;
  const char *proof;
} Fact;

typedef struct {
  const Fact *items;
  size_t count;
} Facts;

// The claim's hypotheses, as h1, h2 and so on.
Facts lean_hypotheses(Lean *lean, const Claim *claim);
// A proof of `law` from any of the facts that is a variant of it, or NULL.
const char *lean_restate(Lean *lean, Facts facts, const Law *law);
// Applies a theorem of the form of a true `claim` to the facts, in G or, if `mirrored`, in its
// dual. `stated` is what the theorem says of G, and so is mirrored already.
Fact lean_apply(Lean *lean, const char *theorem, const Claim *stated, bool mirrored, Facts facts);
// A symbol's operation in G or in its dual, after a space.
void lean_operation(Lean *lean, size_t symbol, bool mirrored);
