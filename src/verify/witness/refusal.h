// A refusal records that a claim was not witnessed, and why. It never says that the claim is false.
#pragma once

#include "support/base/budget.h"
#include "verify/witness/body_claim.h"

typedef enum {
  // These reject what was brought.
  REFUSAL_GRAMMAR_REJECTED,
  REFUSAL_INVARIANT_VIOLATED,
  REFUSAL_POLICY_REJECTED,
  REFUSAL_MISSING_REFERENCE,
  REFUSAL_VERIFIER_REJECTED, // outside GCP: the kernel, Lean or a validator found a fault
  // These leave the claim open.
  REFUSAL_PARSER_UNSUPPORTED,
  REFUSAL_PARSER_REFUSED,
  REFUSAL_INVARIANT_CHECKER_UNSUPPORTED,
  REFUSAL_TIMEOUT,
  REFUSAL_FUEL_EXHAUSTED,
  REFUSAL_VERIFIER_UNDECIDED, // outside GCP: the verifier is missing, or gave up
} RefusalReason;

const char *refusal_code(RefusalReason reason); // "GRAMMAR_REJECTED", and so on
bool refusal_rejects(RefusalReason reason);
RefusalReason refusal_of_budget(BudgetState state); // of one that ran out

// The unsigned refusal of a claim that has no fault.
Dossier refusal_dossier(const StatedClaim *claim, RefusalReason reason, const char *message);
