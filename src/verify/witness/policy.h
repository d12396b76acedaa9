// A policy is a record of what its user accepts. Every claim names the policy that it was made
// under. docs/formats.md lists the fields.
#pragma once

#include "verify/witness/dossier.h"
#include "verify/witness/keyring.h"

#define KIND_POLICY "LawbookPolicy"
#define KIND_GRAMMAR_CLAIM "GrammarConformanceBodyClaim"

typedef struct {
  const Exhibit *record;
  uint64_t fuel;  // the ticks that one check may spend; 0 if the policy does not say
  double seconds; // likewise
} Policy;

// Accepts every built-in parser and checker, and the signers of the keyring.
const Policy *policy_default(Arena *arena);
// NULL, with a `policy` error, if it is malformed. An unknown field is an error.
const Policy *policy_from_json(Arena *arena, const Json *json, Diagnostics *diagnostics);
const Policy *policy_read(Arena *arena, Text text, Diagnostics *diagnostics);

// Whether a Lean proof may rest on the axiom: by default, the standard three.
bool policy_accepts_axiom(const Policy *policy, Text axiom);
// What the policy has against a claim's grammar, invariants, parser or checker, or NULL. It only
// compares names and CIDs. `dossier` holds what the claim names.
const char *policy_objection(Arena *arena, const Policy *policy, const Dossier *dossier,
                             const Exhibit *claim, const Exhibit *verifier);

// Whose word counts.
typedef struct {
  Keyring *keyring;
  const Policy *policy; // may be NULL; its `signers`, if it has them, stand in for the keyring's
  Signers given;        // trusted for this call alone
} Trust;

bool trust_covers(const Trust *trust, const PublicKey *key);
// The first witness or refusal whose signer is not trusted, or NULL.
const Exhibit *trust_gap(const Trust *trust, const Dossier *dossier);
// Trusts a key, as a person typed it, for this call.
bool trust_give(Arena *arena, Trust *trust, const char *key, Diagnostics *diagnostics);
