// Checks proofs by cases.
#pragma once

#include "language/certificate/derivation.h"
#include "verify/kernel/kernel.h"

// True only if each derivation shows that the assumptions of the theory's obligation in the same
// place contradict the axioms which that obligation may use.
bool derivations_check(Check *check, const Axiomatics *theory, const Derivation *derivations);
