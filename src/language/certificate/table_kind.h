// A finite countermodel: tables in which the hypotheses hold, and an assignment that breaks each
// goal.
#pragma once

#include "language/certificate/model/tables.h"

typedef struct {
  Tables tables;
  const Assignment *assignments; // one for each goal
} TableBody;

extern const CertificateKind table_kind;
