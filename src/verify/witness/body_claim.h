// A body-claim is the record that says exactly what is asserted: of which bytes, by which verifier
// and under which policy. Anyone may make one; only the boundary can witness it.
//
//   BodyClaim *claim = body_claim_new(arena, terms, "lean-theorem", "LeanTheoremBodyClaim");
//   body_claim_artifact(claim, "subjectBodyCid", source);
//   body_claim_set(claim, "theorem", json_text(name));
//   body_claim_verifier(claim, verifier_description(arena, "lean", version));
//
// Its CID is the key to the book, so put in all that could change the verdict, and nothing else:
// no paths, and no times. It borrows what it is given.
#pragma once

#include "verify/witness/policy.h"

#define CLAIM_GRAMMAR "grammar-conformance"

// What every claim of one call is made under.
typedef struct {
  const Policy *policy;
  VEC(Dossier) required; // the witnesses that it relies on
} ClaimTerms;

typedef struct BodyClaim BodyClaim;

// `terms` is NULL for the default policy alone. `claim_kind` is the witness's `claimKind`, and
// `record_kind` the claim's own `kind`.
BodyClaim *body_claim_new(Arena *arena, const ClaimTerms *terms, const char *claim_kind,
                          const char *record_kind);
// A plain field. Numbers are integers within ±(2^53 − 1).
void body_claim_set(BodyClaim *claim, const char *field, Json value);

// Each of these makes an input of the claim and, unless `field` is NULL, puts its CID there.
// The subject's field is "subjectBodyCid": that is the artifact which --detach leaves out.
void body_claim_input(BodyClaim *claim, const char *field, const Exhibit *exhibit);
void body_claim_artifact(BodyClaim *claim, const char *field, Text bytes);
void body_claim_record(BodyClaim *claim, const char *field, Json record);

// {kind, schemaVersion, name, version}, for a parser, checker or verifier. Add every option that
// can change its verdict. A policy lists it by `name` or by CID.
Json verifier_description(Arena *arena, const char *name, Text version);
// Every claim needs one.
void body_claim_verifier(BodyClaim *claim, Json description);

// A finished claim.
typedef struct {
  Arena *arena;
  Text kind; // the `claimKind`
  const Policy *policy;
  const Exhibit *verifier;
  Dossier dossier;   // whose root is the claim
  const char *fault; // why it cannot be recorded, or NULL; the dossier is then empty
} StatedClaim;

// Ends the building; later calls give the same result.
const StatedClaim *body_claim_state(BodyClaim *claim);
// The claim of a witness or refusal, as it was recorded. NULL if a part of it is malformed.
BodyClaim *body_claim_restore(Arena *arena, const Dossier *dossier);
// What a field of the claim names, or NULL. For running a recorded check again.
const Exhibit *body_claim_follow(BodyClaim *claim, const char *field);

// The claim's inputs and the claim itself, with `extra` unless it is NULL, as an `inputCids` array.
Json stated_claim_inputs(const StatedClaim *claim, const Exhibit *extra);
// The dossier of a witness or refusal of the claim. `extra` may be NULL.
Dossier stated_claim_dossier(const StatedClaim *claim, const Exhibit *root, const Exhibit *extra);
