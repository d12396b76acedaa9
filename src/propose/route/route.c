// Collecting what a route proposes.
#include "propose/route/route.h"

void attempt_propose(Attempt *attempt, const CertificateKind *kind, const void *body,
                     const size_t *goals, size_t goal_count) {
  Law *settled = NEW_ARRAY(attempt->arena, Law, goal_count);
  for (size_t i = 0; i < goal_count; i++)
    settled[i] = attempt->claim.goals[goals[i]];
  Claim claim = attempt->claim;
  claim.goals = settled;
  claim.goal_count = goal_count;
  vec_push(attempt->arena, &attempt->proposals, certificate_new(attempt->arena, kind, claim, body));
}
