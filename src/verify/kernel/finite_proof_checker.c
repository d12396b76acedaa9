// Checks a proof that the goals hold in every finite model.
#include "language/certificate/proof.h"
#include "verify/kernel/proof_checker.h"

static bool check_for_finite_carrier(Check *check, const Certificate *certificate) {
  return check_proof(check, certificate, FINITE_CARRIER);
}

const Checker finite_proof_checker = {.kind = &finite_proof_kind,
                                      .check = check_for_finite_carrier};
