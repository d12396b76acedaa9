// A linear countermodel: affine maps under which the hypotheses, all equations, hold, and an
// assignment that breaks each goal.
#pragma once

#include "language/certificate/model/linear.h"
#include "language/certificate/model/tables.h"

typedef struct {
  LinearModel model;
  const Assignment *assignments; // one for each goal
} LinearBody;

extern const CertificateKind linear_kind;

// The tables of a `table` or `linear` certificate. False for another kind, or if the model has more
// than `largest_size` elements or its tables do not fit. They may borrow from the certificate.
bool certificate_tables(Arena *arena, const Certificate *certificate, uint32_t largest_size,
                        Tables *tables);
