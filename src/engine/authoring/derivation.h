// Why a document has its tier.
#pragma once

#include "language/aisp/validate.h"

// What went into each density, and the status of each claim of the evidence.
void aisp_write_counts(Buffer *out, const AispDocument *document, const AispValidation *validation);

// The steps to the tier, by the inference rules of the guide.
void aisp_write_derivation(Buffer *out, const AispDocument *document,
                           const AispValidation *validation);
