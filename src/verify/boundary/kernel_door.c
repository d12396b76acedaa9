// Certificates become evidence here, once the kernel has checked them.
#include "verify/boundary/kernel_door.h"

#include "support/base/limits.h"
#include "verify/boundary/door.h"
#include "verify/witness/canonical.h"

enum {
  RECHECK_SECONDS = 60
};

Ruling boundary_judge_certificate(Arena *arena, Check *check, const ClaimTerms *terms,
                                  const Certificate *certificate) {
  const bool is_valid = kernel_check(check, certificate);
  const Json written = certificate_to_json(arena, certificate);
  BodyClaim *claim = body_claim_new(arena, terms, CLAIM_IMPLICATION, "ImplicationBodyClaim");
  body_claim_set(claim, "statement", *json_get(&written, "claim"));
  body_claim_set(claim, "conclusion", json_string(conclusion_name(certificate->kind->conclusion)));
  body_claim_verifier(claim, verifier_description(arena, "lawbook-kernel", TEXT("1")));
  if (is_valid)
    return door_witness_certificate(claim, certificate, written);
  const BudgetState state = check->budget->state;
  return ruling_refuse(claim,
                       state == BUDGET_LEFT ? REFUSAL_VERIFIER_REJECTED : refusal_of_budget(state),
                       "%s", check->fault);
}

const Evidence *boundary_check_certificate(Arena *arena, Check *check,
                                           const Certificate *certificate) {
  const Ruling ruling = boundary_judge_certificate(arena, check, NULL, certificate);
  if (!ruling.evidence)
    check_fails(check, "%s", ruling.message);
  return ruling.evidence;
}

bool dossier_has_certificate(const Dossier *dossier) {
  const Exhibit *root = dossier_root(dossier);
  return exhibit_is_witness(root) && text_is(exhibit_text(root, "claimKind"), CLAIM_IMPLICATION);
}

const Certificate *dossier_certificate(Arena *arena, const Dossier *dossier, const char **fault) {
  const Exhibit *record = dossier_evidence(dossier);
  Diagnostics diagnostics = {.arena = arena};
  const Certificate *certificate =
      certificate_from_json(arena, record ? record->json : NULL, &diagnostics);
  if (!certificate)
    *fault = diagnostics_error(&diagnostics)->message;
  return certificate;
}

static bool have_same(const Exhibit *a, const Exhibit *b, const char *field) {
  return a && canonical_equal(json_get(a->json, field), json_get(b->json, field));
}

const Evidence *boundary_recheck(Arena *arena, Check *check, const Dossier *dossier) {
  const Certificate *certificate = dossier_certificate(arena, dossier, &check->fault);
  const Evidence *evidence =
      certificate ? boundary_check_certificate(arena, check, certificate) : NULL;
  if (!evidence)
    return NULL;
  const Exhibit *recorded = dossier_claim(dossier), *shown = dossier_claim(&evidence->dossier);
  if (have_same(recorded, shown, "statement") && have_same(recorded, shown, "conclusion"))
    return evidence;
  check_fails(check, "the certificate is not of the claim that its witness names");
  return NULL;
}

Budget recheck_budget(void) {
  return (Budget){.tick_limit = RECHECK_SECONDS * TICKS_PER_SECOND,
                  .memory_limit = LIMIT_SEARCH_BYTES};
}
