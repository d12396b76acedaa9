// Checking a Proof, for the two kinds of certificate that hold one.
#pragma once

#include "verify/kernel/kernel.h"

typedef enum {
  ANY_CARRIER,
  FINITE_CARRIER, // lemmas may be shown by inversion
} Carrier;

bool check_proof(Check *check, const Certificate *certificate, Carrier carrier);
