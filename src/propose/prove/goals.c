// Sharing and normalising the sides of goals.
#include "propose/prove/goals.h"

#include "support/base/map.h"

static GoalSide *side_for(Arena *arena, Map *sides, const Alphabet *alphabet, const Term *term) {
  Cell *flat = flat_reserve(arena, term->size);
  flatten_term(alphabet, term, AS_PARAMETERS, flat);
  bool added;
  MapValue *side =
      map_insert(arena, sides, (Text){(const char *)flat, term->size * sizeof *flat}, &added);
  if (added)
    side->pointer =
        arena_copy(arena, &(GoalSide){.original = flat, .normal = flat}, sizeof(GoalSide));
  return side->pointer;
}

void goals_load(Goals *goals, Arena *arena, const Alphabet *alphabet, const Claim *claim) {
  Map sides = {};
  vec_reserve(arena, &goals->open, claim->goal_count);
  for (size_t i = 0; i < claim->goal_count; i++) {
    const Equation equation = claim->goals[i].conclusion;
    if (equation.left)
      vec_push(arena, &goals->open,
               (Goal){.place = i,
                      .sides = {side_for(arena, &sides, alphabet, equation.left),
                                side_for(arena, &sides, alphabet, equation.right)}});
  }
}

static void refresh_side(GoalSide *side, Rewriter *rewriter) {
  const size_t known = side->trace.count;
  const Cell *normal = rewriter_normalise(rewriter, side->normal, 1, REWRITE_ORDERED, &side->trace);
  if (!normal)
    side->trace.count = known;
  else if (side->trace.count > known)
    side->normal = flat_keep(rewriter->arena, normal, 1);
}

void goals_refresh(Goals *goals, Rewriter *rewriter) {
  const size_t refresh = ++goals->refresh_count;
  size_t open_count = 0;
  VEC_EACH (goal, goals->open) {
    for (size_t i = 0; i < 2; i++) {
      if (goal->sides[i]->refresh != refresh)
        refresh_side(goal->sides[i], rewriter);
      goal->sides[i]->refresh = refresh;
      goal->step_counts[i] = goal->sides[i]->trace.count;
    }
    if (flat_equal(goal->sides[0]->normal, goal->sides[1]->normal))
      vec_push(rewriter->arena, &goals->proved, *goal);
    else
      goals->open.items[open_count++] = *goal;
  }
  rewriter->ticks += 4 * goals->open.count;
  goals->open.count = open_count;
}
