// Collecting what a route proposes.
#include "propose/route/route.h"

void attempt_propose(Attempt *attempt, const CertificateKind *kind, const void *body,
                     const size_t *goals, size_t goal_count) {
  const Claim claim = claim_select(attempt->arena, &attempt->claim, goals, goal_count);
  vec_push(attempt->arena, &attempt->proposals, certificate_new(attempt->arena, kind, claim, body));
}

bool route_takes_magmas(const Route *, const Claim *claim) {
  return claim_is_magma(claim);
}
