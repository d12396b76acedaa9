// Checks a piecewise-linear countermodel on the finite grid that stands for all assignments.
#include "language/certificate/piecewise_kind.h"
#include "verify/kernel/countermodel.h"

#define LARGEST_ELEMENT (INT64_C(1) << 53)

static Standing judge_law(void *body, const Law *law, Budget *budget, int64_t *values) {
  if (!law_is_equation(law))
    return LAW_UNJUDGED;
  return standing_after_search(piecewise_breaks(body, law, budget, values), budget);
}

static Countermodel open_model(PiecewiseBody *body) {
  return (Countermodel){piecewise_interpretation(body), body->is_walk ? 0 : -LARGEST_ELEMENT,
                        LARGEST_ELEMENT, body, judge_law};
}

static bool check_piecewise(Check *check, const Certificate *certificate) {
  PiecewiseBody body = *(const PiecewiseBody *)certificate->body;
  if (!signature_is_magma(certificate->claim.signature) || !piecewise_is_sound(&body))
    return check_fails(check, "the formula does not define a magma");
  const Countermodel model = open_model(&body);
  return countermodel_check(check, &model, &certificate->claim, body.assignments);
}

static void survey(Check *check, const Certificate *certificate, const Law *laws, size_t count,
                   uint8_t *standings) {
  PiecewiseBody body = *(const PiecewiseBody *)certificate->body;
  const Countermodel model = open_model(&body);
  countermodel_survey(check, &model, laws, count, standings);
}

static const void *retarget(Check *check, const Certificate *certificate, const Claim *claim) {
  PiecewiseBody *body = arena_copy(check->arena, certificate->body, sizeof *body);
  const Countermodel model = open_model(body);
  body->assignments = countermodel_assignments(check, &model, claim);
  return body->assignments ? body : NULL;
}

const Checker piecewise_checker = {&piecewise_kind, check_piecewise, survey, retarget};
