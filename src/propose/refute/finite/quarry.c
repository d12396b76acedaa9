// Trying a model on the open goals, and proposing it against those that it breaks.
#include "propose/refute/finite/quarry.h"

#include "language/certificate/table_kind.h"

Quarry quarry_new(Attempt *attempt) {
  const Claim *claim = &attempt->claim;
  Quarry quarry = {attempt, NEW_ARRAY(attempt->arena, size_t, claim->goal_count), claim->goal_count,
                   .is_broken = NEW_ARRAY(attempt->arena, bool, claim->goal_count)};
  for (size_t i = 0; i < claim->goal_count; i++) {
    quarry.goals[i] = i;
    quarry.most_variables = MAX(quarry.most_variables, claim->goals[i].variable_count);
  }
  uint32_t variables = quarry.most_variables;
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    variables = MAX(variables, claim->hypotheses[i].variable_count);
  quarry.values = NEW_ARRAY(attempt->arena, int64_t, variables);
  return quarry;
}

Catch quarry_take(Quarry *quarry, Breaker *breaks, void *model) {
  Attempt *attempt = quarry->attempt;
  // A model in hand is worth trying on every goal, even when the search's own ticks are gone.
  Budget budget = *attempt->budget;
  budget.tick_limit *= 2;
  if (budget.state == BUDGET_OUT_OF_TICKS)
    budget.state = BUDGET_LEFT;
  Catch caught = {};
  size_t kept = 0;
  for (size_t i = 0; i < quarry->count; i++) {
    const size_t place = quarry->goals[i];
    const Law *goal = &attempt->claim.goals[place];
    if (!breaks(model, goal, &budget, quarry->values)) {
      quarry->goals[kept++] = place;
      continue;
    }
    quarry->is_broken[place] = true;
    vec_push(attempt->arena, &caught.goals, place);
    vec_push(attempt->arena, &caught.assignments,
             arena_copy(attempt->arena, quarry->values, goal->variable_count * sizeof(int64_t)));
  }
  quarry->count = kept;
  budget_spend(attempt->budget, budget.ticks - attempt->budget->ticks);
  return caught;
}

static bool tables_break(void *judge, const Law *law, Budget *budget, int64_t *values) {
  return judge_breaks(judge, law, budget, values);
}

bool quarry_offer(Quarry *quarry, const Tables *tables) {
  Attempt *attempt = quarry->attempt;
  Judge judge;
  judge_start(&judge, attempt->claim.signature, tables);
  const Catch caught = quarry_take(quarry, tables_break, &judge);
  if (caught.goals.count == 0)
    return false;
  const TableBody body = {tables_copy(attempt->arena, attempt->claim.signature, tables),
                          caught.assignments.items};
  attempt_propose(attempt, &table_kind, arena_copy(attempt->arena, &body, sizeof body),
                  caught.goals.items, caught.goals.count);
  return true;
}

bool quarry_admits(const Quarry *quarry, const Tables *tables) {
  const Attempt *attempt = quarry->attempt;
  Judge judge;
  judge_start(&judge, attempt->claim.signature, tables);
  for (size_t i = 0; i < attempt->claim.hypothesis_count; i++)
    if (judge_breaks(&judge, &attempt->claim.hypotheses[i], attempt->budget, quarry->values))
      return false;
  return attempt->budget->state == BUDGET_LEFT;
}
