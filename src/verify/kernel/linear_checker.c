// Checks a linear countermodel by comparing coefficients, and so whatever its size.
#include "language/certificate/linear_kind.h"
#include "verify/kernel/countermodel.h"

static Standing judge_law(void *model, const Law *law, Budget *budget, int64_t *values) {
  if (!law_is_equation(law))
    return LAW_UNJUDGED;
  return standing_after_search(linear_breaks(model, law, budget, values), budget);
}

static Countermodel open_model(LinearModel *linear) {
  return (Countermodel){linear_interpretation(linear), 0, (int64_t)linear_size(linear) - 1, linear,
                        judge_law};
}

static bool check_linear(Check *check, const Certificate *certificate) {
  LinearBody body = *(const LinearBody *)certificate->body;
  if (!linear_size(&body.model) || !signature_is_interpretable(certificate->claim.signature))
    return check_fails(check, "the linear model is past the limits");
  const Countermodel model = open_model(&body.model);
  return countermodel_check(check, &model, &certificate->claim, body.assignments);
}

static void survey(Check *check, const Certificate *certificate, const Law *laws, size_t count,
                   uint8_t *standings) {
  LinearBody body = *(const LinearBody *)certificate->body;
  const Countermodel model = open_model(&body.model);
  countermodel_survey(check, &model, laws, count, standings);
}

static const void *retarget(Check *check, const Certificate *certificate, const Claim *claim) {
  LinearBody *body = arena_copy(check->arena, certificate->body, sizeof *body);
  const Countermodel model = open_model(&body->model);
  body->assignments = countermodel_assignments(check, &model, claim);
  return body->assignments ? body : NULL;
}

const Checker linear_checker = {&linear_kind, check_linear, survey, retarget};
