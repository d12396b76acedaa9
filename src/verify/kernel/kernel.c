// The table of checkers, and the way into each.
#include "verify/kernel/kernel.h"

#define ROW(checker) extern const Checker checker;
#include "checkers.inc"
ROW(counter_chain_checker)
#undef ROW

static const Checker *const checkers[] = {
#define ROW(checker) &(checker),
#include "checkers.inc" // NOLINT(readability-duplicate-include)
    ROW(counter_chain_checker)
#undef ROW
        NULL,
};

static const Checker *checker_of(const CertificateKind *kind) {
  const Checker *const *checker = checkers;
  while (*checker && (*checker)->kind != kind)
    checker++;
  return *checker;
}

bool check_fails(Check *check, const char *format, ...) {
  if (check->fault)
    return false;
  va_list arguments;
  va_start(arguments, format);
  check->fault = text_vformat(check->arena, format, arguments).data;
  va_end(arguments);
  return false;
}

bool check_spend(Check *check, uint64_t ticks) {
  if (budget_spend(check->budget, ticks) && budget_hold(check->budget, check->arena->bytes))
    return true;
  return check_fails(check, "the check was ended by %s", budget_limit_name(check->budget->state));
}

bool kernel_check(Check *check, const Certificate *certificate) {
  const Checker *checker = checker_of(certificate->kind);
  if (!checker)
    return check_fails(check, "no checker takes a %s certificate", certificate->kind->name);
  if (checker->check(check, certificate) && !check->fault)
    return true;
  return check_fails(check, "the %s certificate is not valid", certificate->kind->name);
}

bool kernel_can_survey(const CertificateKind *kind) {
  const Checker *checker = checker_of(kind);
  return checker && checker->survey;
}

void kernel_survey(Check *check, const Certificate *model, const Law *laws, size_t count,
                   uint8_t *standings) {
  if (kernel_can_survey(model->kind))
    checker_of(model->kind)->survey(check, model, laws, count, standings);
}

static bool all_stand(Check *check, const Certificate *model, const Law *laws, size_t count,
                      Standing wanted) {
  for (size_t i = 0; i < count; i++) {
    uint8_t standing = LAW_UNJUDGED;
    kernel_survey(check, model, &laws[i], 1, &standing);
    if (standing != wanted)
      return false;
  }
  return true;
}

const Certificate *kernel_retarget(Check *check, const Certificate *model, const Claim *claim) {
  if (!signature_equal(model->claim.signature, claim->signature) ||
      !all_stand(check, model, claim->hypotheses, claim->hypothesis_count, LAW_HOLDS) ||
      !all_stand(check, model, claim->goals, claim->goal_count, LAW_FAILS))
    return NULL;
  const void *body = checker_of(model->kind)->retarget(check, model, claim);
  return body ? certificate_new(check->arena, model->kind, *claim, body) : NULL;
}
