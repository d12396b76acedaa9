// Runs routes and the kernel outside an episode.
#include "tests/support/search_harness.h"

#include "engine/world/equations/advisor.h"
#include "verify/kernel/kernel.h"

enum {
  LAWS_OF_ORDER_4 = 4694
};

bool kernel_accepts(const Certificate *certificate) {
  Arena scratch = {};
  Budget budget = {.tick_limit = 10 * TICKS_PER_SECOND};
  const bool accepted = kernel_check(&(Check){&scratch, &budget, NULL}, certificate);
  arena_free(&scratch);
  return accepted;
}

const Certificate *checked(const Certificate *certificate) {
  Check check = {test_arena(), &(Budget){}, NULL};
  if (!kernel_check(&check, certificate))
    fail_msg("the kernel refuses: %s", check.fault);
  return certificate;
}

const Certificate *proposed_by(const char *route, const Claim *claim, uint64_t ticks) {
  const Schedule schedule = schedule_fixed(test_arena(), built_in_routes(test_arena()));
  const Certificate *found = NULL;
  VEC_EACH (each, schedule.routes) {
    if (found || !text_starts_with(text_of((*each)->name), route) || !route_applies(*each, claim))
      continue;
    Arena scratch = {};
    Attempt attempt = {*claim, &(Budget){.tick_limit = ticks}, .arena = &scratch};
    (*each)->run(*each, &attempt);
    if (attempt.proposals.count)
      found = certificate_copy(test_arena(), attempt.proposals.items[0]);
    arena_free(&scratch);
  }
  return found;
}

const Certificate *found_by(const char *route, const char *claim) {
  const Claim parsed = parse_claim(claim);
  const Certificate *found = proposed_by(route, &parsed, TICKS_PER_SECOND);
  if (!found)
    fail_msg("%s finds no certificate for %s", route, claim);
  return checked(found);
}

bool known_to_imply(int64_t hypothesis, int64_t goal) {
  static Text truth;
  if (!truth.data)
    truth = contents_of(data_path("equations/truth-order4.npy.gz"));
  const char *cells = truth.data + truth.size - (size_t)LAWS_OF_ORDER_4 * LAWS_OF_ORDER_4;
  return cells[(hypothesis - 1) * LAWS_OF_ORDER_4 + goal - 1] == 1;
}
