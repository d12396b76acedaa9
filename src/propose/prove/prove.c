// Sharing an attempt's goals among searches, and proposing what they found.
#include "propose/prove/prove.h"

#include "propose/prove/extract.h"

// Searches for the goals at `places`. True if more ticks could not give more.
static bool prove_together(Attempt *attempt, const Strategy *strategy, const Claim *claim,
                           const size_t *places, Budget *budget) {
  Search *search = search_new(attempt->arena, claim, strategy);
  if (!search)
    return true;
  for (size_t i = 0; i < attempt->hint_count; i++)
    search_hint(search, &attempt->hints[i]);
  const SearchEnd end = search_run(search, budget);
  Extract extract = extract_proof(search);
  for (size_t i = 0; places && i < extract.goals.count; i++)
    extract.goals.items[i] = places[extract.goals.items[i]];
  if (extract.goals.count > 0)
    attempt_propose(attempt, strategy->finite ? &finite_proof_kind : &proof_kind, extract.proof,
                    extract.goals.items, extract.goals.count);
  return end != SEARCH_OUT_OF_BUDGET;
}

// A goal's premises are facts of its search, so each goal that has any is searched for alone.
static bool prove_apart(Attempt *attempt, const Strategy *strategy) {
  const Claim *claim = &attempt->claim;
  const uint64_t share = attempt->budget->tick_limit / claim->goal_count;
  bool exhausted = true;
  for (size_t i = 0; i < claim->goal_count; i++) {
    const Claim single = claim_narrow(claim, i);
    Budget part = budget_part(attempt->budget, MAX(share, 1));
    exhausted &= prove_together(attempt, strategy, &single, &i, &part);
    budget_spend(attempt->budget, part.ticks);
  }
  return exhausted;
}

RouteEnd prove(Attempt *attempt, const Strategy *strategy) {
  const Claim *claim = &attempt->claim;
  bool has_premises = false;
  for (size_t i = 0; i < claim->goal_count; i++)
    has_premises |= claim->goals[i].premise_count > 0;
  const bool exhausted = has_premises && claim->goal_count > 1
                             ? prove_apart(attempt, strategy)
                             : prove_together(attempt, strategy, claim, NULL, attempt->budget);
  return exhausted ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}
