// Counting what transitivity and its contrapositives would give.
#include "engine/advice/value.h"

#include <math.h>

Outlook outlook_from(const Schedule *schedule, const RouteExperience *experience, int round) {
  double proofs = 0, successes = 0, trials = 0, ticks = 0;
  VEC_EACH (turn, schedule->turns) {
    const Experience *it = &experience[turn->place].rounds[turn->round];
    if (turn->round < round)
      continue;
    proofs += turn->route->seeks == SEEKS_PROOF ? it->successes : 0;
    successes += it->successes;
    trials += it->trials;
    ticks += it->ticks + (turn->round == round ? (double)turn->ticks : 0);
  }
  return (Outlook){(proofs + 1) / (successes + 2), MAX(ticks, 1) / (successes + 1),
                   pow(1 - (successes + 1) / (trials + 2), (double)schedule->routes.count),
                   successes};
}

static bool is_open(const Projection *projection, uint32_t hypothesis, size_t goal) {
  return !matrix_has(projection->implies, hypothesis, goal) &&
         !matrix_has(projection->refuted, hypothesis, goal);
}

PairValue pair_value(const Projection *projection, const Outlook *outlook, uint32_t hypothesis,
                     uint32_t goal) {
  const BitMatrix implies = projection->implies;
  PairValue it = {hypothesis,
                  goal,
                  outlook->proof_share,
                  .expected_ticks = outlook->ticks,
                  .risk = outlook->failure_share,
                  .overfit = 1 / sqrt(1 + outlook->successes)};
  uint64_t *stronger_goals = heap_allocate(implies.words, sizeof *stronger_goals);
  uint64_t *open = heap_allocate(implies.words, sizeof *open);
  BITS_EACH (law, projection->leading, implies.words)
    if (matrix_has(implies, law, goal))
      bits_add(stronger_goals, law);
  BITS_EACH (law, projection->leading, implies.words) {
    if (!is_open(projection, (uint32_t)law, goal))
      continue;
    projection_open(projection, (uint32_t)law, projection->leading, open);
    const bool is_stronger = matrix_has(implies, law, hypothesis),
               is_weaker = matrix_has(implies, hypothesis, law);
    for (size_t i = 0; i < implies.words; i++) {
      it.reach_if_true +=
          is_stronger ? (uint64_t)__builtin_popcountll(open[i] & matrix_row(implies, goal)[i]) : 0;
      it.reach_if_false +=
          is_weaker ? (uint64_t)__builtin_popcountll(open[i] & stronger_goals[i]) : 0;
    }
  }
  free(open);
  free(stronger_goals);
  const double reach = it.proof_potential * (double)it.reach_if_true +
                       (1 - it.proof_potential) * (double)it.reach_if_false;
  it.value = 1e6 * reach / it.expected_ticks * (1 - it.risk / 2) * (1 - it.overfit / 2);
  return it;
}

int pair_value_compare(const void *a, const void *b) {
  const PairValue *left = a, *right = b;
  if (left->value != right->value)
    return left->value < right->value ? 1 : -1;
  const uint64_t first = (uint64_t)left->hypothesis << 32 | left->goal,
                 second = (uint64_t)right->hypothesis << 32 | right->goal;
  return (first > second) - (first < second);
}
