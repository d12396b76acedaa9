// The door for Lean. A declaration passes if its module compiles, the kernel replays it, it rests
// on no axiom outside the policy, and it is what the statement asks for, if there is one.
#pragma once

#include "verify/boundary/evidence.h"
#include "verify/tools/lean/workshop.h"

#define CLAIM_LEAN_THEOREM "lean-theorem"
#define CLAIM_LEAN_MODULE "lean-module"

// A module, with the hashes of all that it rests on. One thread uses it at a time.
typedef struct LeanCase LeanCase;

// `revision`, which may be NULL, is the commit that the source came from. It is only recorded.
LeanCase *lean_case_new(Arena *arena, LeanWorkshop *workshop, const LeanModule *module,
                        const char *revision);
// The case that a recorded claim is about, or NULL if its sources were left out.
LeanCase *lean_case_restore(Arena *arena, LeanWorkshop *workshop, BodyClaim *claim,
                            const char *revision);
// The claim that one declaration is verified or, if its name is empty, that all of them are.
BodyClaim *lean_case_claim(const LeanCase *lean, const ClaimTerms *terms, Text declaration);
// Runs Lean, unless that is done already.
const LeanReport *lean_case_report(const LeanCase *lean);

// What the policy has against one of a report's findings, or NULL. It has the finding's place.
const Diagnostic *lean_objection(Arena *arena, const Policy *policy, const Json *finding);

// The evidence record has the finding as `declaration`, or the names as `declarations`.
Ruling lean_door(LeanCase *lean, BodyClaim *claim);
