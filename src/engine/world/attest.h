// What every world does around its door: the policy, required witnesses, the look-up in the book,
// --witness and --remember. For each claim, from any thread:
//
//   BodyClaim *claim = body_claim_new(arena, attest_terms(call), "lean-theorem", ...);
//   if (!attest_recall(call, claim, answer))
//     attest_ruling(call, lean_door(claim, ...), answer);
#pragma once

#include "engine/world/answer.h"
#include "verify/boundary/evidence.h"
#include "verify/witness/core.h"

// --policy, --signer and --subject.
extern const Option trust_options[];
// --witness, --remember, --detach and --requires.
extern const Option attest_options[];

// An operation that checks calls these around its work, as `check` does for every world.
// A failure fails the call. attest_end writes the one bundle with all the call's rulings.
bool attest_begin(Call *call);
void attest_end(Call *call);

const ClaimTerms *attest_terms(const Call *call);
const Trust *attest_trust(const Call *call);
const CoreRequest *attest_core_request(const Call *call);
// Whether rulings are written or remembered. If not, a world may spare itself the claims for a
// flood of small subjects.
bool attest_is_recording(const Call *call);
// The budget of one check: the policy's fuel and time, else these, where 0 is no limit.
Budget attest_budget(const Call *call, uint64_t fuel, double seconds);

// Looks for a witness of the claim in the book. If there is one, the answer becomes accepted and
// remembered, and the witness goes to --witness.
const Evidence *attest_recall(Call *call, BodyClaim *claim, Answer *answer);
// Sets the answer's verdict, basis, terminal form and certificate, or its `reason` for a refusal,
// and records the ruling as the options ask. The answer's text and diagnostics are the world's;
// only a refusal that comes without an error gets its message as one. Change the verdict
// afterwards if the witness is of a counterexample.
void attest_ruling(Call *call, Ruling ruling, Answer *answer);
// The same, but --remember keeps a candidate, for a review to accept.
void attest_offer(Call *call, Ruling ruling, Answer *answer);

// Follows a CID into the required bundles, then the book. NULL if it is in neither.
const Exhibit *attest_resolve(const Call *call, Arena *arena, const Cid *cid);

// A recorded check, for a world's `replay` to run again. If `kind` is one of the world's own, it
// takes the inputs from the claim with body_claim_follow, sets `ruling`, and returns true.
typedef struct Replay {
  Call *call;
  Arena *arena;
  Text kind; // the `claimKind`
  BodyClaim *claim;
  const Exhibit *evidence; // that was recorded, or NULL
  ClaimTerms terms;        // that it was made under
  Diagnostics *diagnostics;
  Ruling ruling;
} Replay;
