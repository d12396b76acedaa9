// A proof as an AISP document, whose theorems `check` verifies again.
#pragma once

#include "language/certificate/certificate.h"

// The certificate, which may be NULL, is about a variant of the claim. Only a proof gives theorems.
void aisp_write_proof(Buffer *out, const char *date, const Claim *claim,
                      const Certificate *certificate);
