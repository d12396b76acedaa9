// Checking a model against a claim, and surveying laws in it.
#include "verify/kernel/countermodel.h"

// No law of a survey may take more than its share of the first, or the second if that is more.
#define SURVEY_TICKS (TICKS_PER_SECOND / 5)
#define LEAST_TICKS_PER_LAW (TICKS_PER_SECOND / 2000)

Standing standing_after_search(bool found, const Budget *budget) {
  return found ? LAW_FAILS : budget->state == BUDGET_LEFT ? LAW_HOLDS : LAW_UNJUDGED;
}

static bool check_goal(Check *check, const Countermodel *model, const Law *goal, size_t number,
                       Assignment values) {
  for (uint32_t i = 0; i < goal->variable_count; i++)
    if (values[i] < model->least || values[i] > model->most)
      return check_fails(check, "the assignment of goal %zu is outside the model", number);
  if (!check_spend(check, law_size(goal)))
    return false;
  return law_fails_at(&model->meaning, goal, values) ||
         check_fails(check, "goal %zu does not fail under its assignment", number);
}

bool countermodel_check(Check *check, const Countermodel *model, const Claim *claim,
                        const Assignment *assignments) {
  for (size_t i = 0; i < claim->goal_count; i++)
    if (!check_goal(check, model, &claim->goals[i], i + 1, assignments[i]))
      return false;
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *hypothesis = &claim->hypotheses[i];
    int64_t *values = NEW_ARRAY(check->arena, int64_t, hypothesis->variable_count);
    const Standing standing = model->judge(model->state, hypothesis, check->budget, values);
    if (!check_spend(check, 1))
      return false;
    if (standing != LAW_HOLDS)
      return check_fails(check, "hypothesis %zu %s in the model", i + 1,
                         standing == LAW_FAILS ? "fails" : "cannot be judged");
  }
  return true;
}

void countermodel_survey(Check *check, const Countermodel *model, const Law *laws, size_t count,
                         uint8_t *standings) {
  const uint64_t share = MAX(SURVEY_TICKS / MAX(count, 1), LEAST_TICKS_PER_LAW);
  VEC(int64_t) values = {};
  for (size_t i = 0; i < count; i++) {
    if (standings[i] != LAW_UNJUDGED)
      continue;
    vec_reserve(check->arena, &values, laws[i].variable_count + (size_t)1);
    Budget part = {.tick_limit = share, .next_look = share};
    standings[i] = (uint8_t)model->judge(model->state, &laws[i], &part, values.items);
    if (!budget_spend(check->budget, part.ticks))
      return;
  }
}

const Assignment *countermodel_assignments(Check *check, const Countermodel *model,
                                           const Claim *claim) {
  Assignment *assignments = NEW_ARRAY(check->arena, Assignment, claim->goal_count);
  for (size_t i = 0; i < claim->goal_count; i++) {
    int64_t *values = NEW_ARRAY(check->arena, int64_t, claim->goals[i].variable_count);
    if (model->judge(model->state, &claim->goals[i], check->budget, values) != LAW_FAILS)
      return NULL;
    assignments[i] = values;
  }
  return assignments;
}
