// Running a route, and checking what it proposes.
#include "engine/world/equations/trial.h"

#include "language/certificate/exclusion.h"
#include "language/certificate/proof.h"
#include "verify/boundary/kernel_door.h"

static TrialOutcome outcome_of(const Trial *trial, const Budget *budget, RouteEnd end) {
  if (trial->attempt.proposals.count)
    return TRIAL_PROPOSED;
  if (budget->state == BUDGET_OUT_OF_MEMORY)
    return TRIAL_OUT_OF_MEMORY;
  if (budget->state == BUDGET_OUT_OF_TIME || budget->state == BUDGET_CANCELLED)
    return TRIAL_INTERRUPTED;
  return end == ROUTE_EXHAUSTED ? TRIAL_EXHAUSTED : TRIAL_MISSED;
}

void trial_run(Trial *trial, const Budget *whole) {
  Budget budget = budget_part(whole, trial->turn.ticks);
  trial->attempt.budget = &budget;
  const RouteEnd end = budget_look(&budget)
                           ? trial->turn.route->run(trial->turn.route, &trial->attempt)
                           : ROUTE_UNFINISHED;
  trial->attempt.budget = NULL;
  trial->ticks = budget.ticks;
  trial->outcome = outcome_of(trial, &budget, end);
  trial->route_is_spent = trial->outcome != TRIAL_INTERRUPTED &&
                          (end == ROUTE_EXHAUSTED || budget.state == BUDGET_OUT_OF_MEMORY);
}

const Evidence *certify(Arena *arena, const Certificate *certificate, Diagnostics *diagnostics) {
  Budget budget = recheck_budget();
  Arena scratch = {};
  Check check = {&scratch, &budget, NULL};
  const Evidence *evidence = boundary_check_certificate(arena, &check, certificate);
  if (!evidence)
    diagnose_warning(diagnostics, "refused", NO_SPAN, "a proposed %s certificate was refused: %s",
                     certificate->kind->name, check.fault);
  arena_free(&scratch);
  return evidence;
}

bool obstruction_ends_route(const Certificate *obstruction, const Route *route) {
  if (obstruction->kind == &exclusion_kind) {
    const bool is_sized = text_starts_with(text_of(route->name), "table-") ||
                          text_starts_with(text_of(route->name), "sat-");
    return is_sized && (uint32_t)route->settings[0] <= ((const Exclusion *)obstruction->body)->size;
  }
  return obstruction->kind == &finite_proof_kind &&
         (route->seeks == SEEKS_FINITE_MODEL || route->seeks == SEEKS_OBSTRUCTION);
}
