// Refusal records: GCP's for grammar claims, and TDP's for the rest.
#include "verify/witness/refusal.h"

#include "verify/witness/printable.h"

static const char *const codes[] = {
    [REFUSAL_GRAMMAR_REJECTED] = "GRAMMAR_REJECTED",
    [REFUSAL_INVARIANT_VIOLATED] = "INVARIANT_VIOLATED",
    [REFUSAL_POLICY_REJECTED] = "POLICY_REJECTED",
    [REFUSAL_MISSING_REFERENCE] = "MISSING_REFERENCE",
    [REFUSAL_VERIFIER_REJECTED] = "VERIFIER_REJECTED",
    [REFUSAL_PARSER_UNSUPPORTED] = "PARSER_UNSUPPORTED",
    [REFUSAL_PARSER_REFUSED] = "PARSER_REFUSED",
    [REFUSAL_INVARIANT_CHECKER_UNSUPPORTED] = "INVARIANT_CHECKER_UNSUPPORTED",
    [REFUSAL_TIMEOUT] = "TIMEOUT",
    [REFUSAL_FUEL_EXHAUSTED] = "FUEL_EXHAUSTED",
    [REFUSAL_VERIFIER_UNDECIDED] = "VERIFIER_UNDECIDED",
};

const char *refusal_code(RefusalReason reason) {
  return codes[reason];
}

bool refusal_rejects(RefusalReason reason) {
  return reason <= REFUSAL_VERIFIER_REJECTED;
}

RefusalReason refusal_of_budget(BudgetState state) {
  return state == BUDGET_OUT_OF_TICKS || state == BUDGET_OUT_OF_MEMORY ? REFUSAL_FUEL_EXHAUSTED
                                                                       : REFUSAL_TIMEOUT;
}

Dossier refusal_dossier(const StatedClaim *claim, RefusalReason reason, const char *message) {
  Arena *arena = claim->arena;
  const bool is_grammar = text_is(claim->kind, CLAIM_GRAMMAR);
  Json refusal = record_new(arena, is_grammar ? KIND_GRAMMAR_REFUSAL : KIND_REFUSAL);
  json_set(arena, &refusal, "claimBodyCid", cid_json(arena, &dossier_root(&claim->dossier)->cid));
  json_set(arena, &refusal, "reasonCode", json_string(refusal_code(reason)));
  json_set(arena, &refusal, "message", json_string(printable(arena, text_of(message))));
  json_set(arena, &refusal, "inputCids", stated_claim_inputs(claim, NULL));
  if (!is_grammar) {
    json_set(arena, &refusal, "claimKind", json_text(claim->kind));
    json_set(arena, &refusal, "verifierCid", cid_json(arena, &claim->verifier->cid));
    json_set(arena, &refusal, "policyCid", cid_json(arena, &claim->policy->record->cid));
  }
  const char *fault;
  return stated_claim_dossier(claim, exhibit_record(arena, refusal, &fault), NULL);
}
