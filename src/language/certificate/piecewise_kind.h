// A piecewise-linear countermodel for a claim about magmas, with an assignment that breaks each
// goal.
#pragma once

#include "language/certificate/certificate.h"
#include "language/certificate/model/piecewise.h"

typedef struct {
  bool is_walk;
  union {
    Walk walk;
    Floor floor;
  };
  const Assignment *assignments;
} PiecewiseBody;

extern const CertificateKind piecewise_kind;

bool piecewise_is_sound(const PiecewiseBody *body);
Interpretation piecewise_interpretation(const PiecewiseBody *body);
// As walk_breaks and floor_breaks, for a PiecewiseBody.
bool piecewise_breaks(void *body, const Law *equation, Budget *budget, int64_t *values);
