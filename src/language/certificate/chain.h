// Certificates that are derived from others, by transitivity, its contrapositives and duality.
// A chain holds its links whole, so it can be checked with nothing else at hand. Its claim has one
// goal, and neighbouring laws need only be variants of each other.
#pragma once

#include "language/certificate/certificate.h"

// A certificate of one goal, which is no chain itself.
typedef struct {
  const Certificate *certificate;
  bool mirrored; // it stands for the dual of its claim
} Link;

// Proofs of A ⇒ B, B ⇒ C, and so on. The first may have several hypotheses.
typedef struct {
  const Link *links;
  size_t count;
} Path;

typedef struct {
  // For chain_kind: from the hypotheses to the goal.
  // For counter_chain_kind: from the refutation's hypotheses to the claim's one hypothesis; if it
  // is empty, the two claims have the same hypotheses.
  Path forward;
  // For counter_chain_kind alone: a refutation, and a path from the claim's goal to the goal that
  // it refutes. Its model obeys our hypotheses, and would obey its own goal if it obeyed ours.
  Link refutation;
  Path onward;
} ChainBody;

extern const CertificateKind chain_kind;         // concludes true
extern const CertificateKind counter_chain_kind; // concludes false

// The claim that the link stands for.
Claim link_claim(Arena *arena, Link link);
