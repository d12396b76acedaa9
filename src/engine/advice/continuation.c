// Identifying variables, adding a common law, and mirroring.
#include "engine/advice/continuation.h"

#include "engine/advice/features.h"
#include "language/algebra/numbering.h"

enum {
  MOST_IDENTIFIED = 4, // variables of a goal
  SHORT_LAW_ORDER = 2,
};

const char *action_name(ActionKind kind) {
  static const char *const names[] = {[ACTION_WEAKER_GOAL] = "weaker goal",
                                      [ACTION_STRONGER_HYPOTHESIS] = "stronger hypothesis",
                                      [ACTION_DUAL] = "dual"};
  return names[kind];
}

static void add_special_cases(Arena *arena, const Claim *claim, Curriculum *curriculum) {
  const Law *goal = claim->goals;
  for (uint32_t from = 1;
       law_is_equation(goal) && from < MIN(goal->variable_count, MOST_IDENTIFIED); from++)
    for (uint32_t to = 0; to < from; to++) {
      const Term **values = NEW_ARRAY(arena, const Term *, goal->variable_count);
      for (uint32_t i = from; i < goal->variable_count; i++)
        values[i] = term_variable(arena, i == from ? to : i - 1);
      const Law weaker = law_of_equation(term_substitute(arena, goal->conclusion.left, values),
                                         term_substitute(arena, goal->conclusion.right, values));
      Action action = {ACTION_WEAKER_GOAL, *claim};
      action.claim.goals = arena_copy(arena, &weaker, sizeof weaker);
      vec_push(arena, curriculum, action);
    }
}

// The laws that are added are those of idempotence's and commutativity's size that repeat each
// variable.
static void add_stronger_hypotheses(Arena *arena, const Claim *claim, Curriculum *curriculum) {
  const Laws short_laws = laws_up_to_order(arena, SHORT_LAW_ORDER);
  VEC_EACH (law, short_laws) {
    if (law == short_laws.items || law_features(law) >> FEATURE_LONE_VARIABLE & 1)
      continue;
    Law *hypotheses = NEW_ARRAY(arena, Law, claim->hypothesis_count + 1);
    for (size_t i = 0; i < claim->hypothesis_count; i++)
      hypotheses[i] = claim->hypotheses[i];
    hypotheses[claim->hypothesis_count] = *law;
    vec_push(
        arena, curriculum,
        (Action){ACTION_STRONGER_HYPOTHESIS,
                 {claim->signature, hypotheses, claim->hypothesis_count + 1, claim->goals, 1}});
  }
}

Curriculum curriculum_for(Arena *arena, const Claim *claim) {
  Curriculum curriculum = {};
  add_special_cases(arena, claim, &curriculum);
  if (claim_is_magma(claim))
    add_stronger_hypotheses(arena, claim, &curriculum);
  vec_push(arena, &curriculum, (Action){ACTION_DUAL, claim_mirror(arena, claim)});
  return curriculum;
}
