// The door for certificates, which the kernel checks.
#pragma once

#include "verify/boundary/evidence.h"
#include "verify/kernel/kernel.h"

#define CLAIM_IMPLICATION "equational-implication"

// Runs the kernel. The evidence lives in `arena`, which may be the check's own, and borrows the
// certificate. NULL if it is refused; `check->fault` then says why.
const Evidence *boundary_check_certificate(Arena *arena, Check *check,
                                           const Certificate *certificate);
// The same under a policy and required witnesses, with a refusal that can be recorded.
Ruling boundary_judge_certificate(Arena *arena, Check *check, const ClaimTerms *terms,
                                  const Certificate *certificate);

// Whether the dossier is a witness of a certificate.
bool dossier_has_certificate(const Dossier *dossier);
// That certificate, unchecked. NULL if it is malformed, and `*fault` says how.
const Certificate *dossier_certificate(Arena *arena, const Dossier *dossier, const char **fault);
// What the check of a stored or imported certificate may spend: about a minute.
Budget recheck_budget(void);
// Runs the kernel on that certificate, whoever signed it. The evidence has a new witness.
const Evidence *boundary_recheck(Arena *arena, Check *check, const Dossier *dossier);
