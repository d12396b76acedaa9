// Finding the world of a recorded claim.
#include "engine/world/recheck.h"

#include "engine/world/world.h"
#include "verify/boundary/kernel_door.h"
#include "verify/witness/printable.h"

// The kernel needs the certificate, which is the evidence and no input of the claim.
static Ruling recheck_certificate(Arena *arena, const Dossier *dossier, BodyClaim *claim) {
  Budget budget = recheck_budget();
  Check check = {arena, &budget, NULL};
  const Evidence *evidence = boundary_recheck(arena, &check, dossier);
  return evidence ? (Ruling){evidence, .claim = body_claim_state(claim)}
                  : ruling_refuse(claim,
                                  budget.state == BUDGET_LEFT ? REFUSAL_VERIFIER_REJECTED
                                                              : refusal_of_budget(budget.state),
                                  "%s", check.fault);
}

static ClaimTerms recorded_terms(Arena *arena, const Dossier *dossier, BodyClaim *claim) {
  ClaimTerms terms = {.policy = body_claim_state(claim)->policy};
  const Exhibit *record = dossier_claim(dossier);
  for (size_t i = 0; i < record->input_count; i++) {
    const Exhibit *input = dossier_find(dossier, &record->inputs[i]);
    if (input && exhibit_is_witness(input))
      vec_push(arena, &terms.required, dossier_under(arena, dossier, input));
  }
  return terms;
}

bool recheck(Call *call, const Dossier *recorded, Ruling *ruling, Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  const Dossier dossier = dossier_attach(arena, recorded, attest_core_request(call)->subjects);
  BodyClaim *claim = body_claim_restore(arena, &dossier);
  if (!claim) {
    diagnose_error(diagnostics, "replay", NO_SPAN, "its claim lacks a policy or a verifier");
    return false;
  }
  if (dossier_has_certificate(&dossier)) {
    *ruling = recheck_certificate(arena, &dossier, claim);
    return true;
  }
  const Exhibit *subject = body_claim_follow(claim, "subjectBodyCid");
  if (subject && subject->form == EXHIBIT_DETACHED) {
    diagnose_error(diagnostics, "detached", NO_SPAN, "the subject %s was left out",
                   cid_short(arena, &subject->cid))
        ->hint = "name it with --subject FILE";
    return false;
  }
  Replay replay = {call, arena, body_claim_state(claim)->kind, claim, .diagnostics = diagnostics};
  replay.evidence = dossier_evidence(&dossier);
  replay.terms = recorded_terms(arena, &dossier, claim);
  for (size_t i = 0; worlds[i] && !call->confined; i++)
    if (worlds[i]->replay && worlds[i]->replay(&replay)) {
      *ruling = replay.ruling;
      // The world states the claim anew, so a record cannot name one thing and have another
      // checked.
      const Cid *asked = &dossier_root(&body_claim_state(claim)->dossier)->cid;
      if (ruling->evidence &&
          !cid_equal(asked, &dossier_claim(evidence_dossier(ruling->evidence))->cid))
        *ruling = ruling_refuse(claim, REFUSAL_VERIFIER_UNDECIDED,
                                "the claim is not one that the verifiers here would state; it may "
                                "name another version");
      return true;
    }
  diagnose_error(diagnostics, "replay", NO_SPAN,
                 "a claim of the kind '%s' cannot be checked again here",
                 printable(arena, replay.kind));
  return false;
}
