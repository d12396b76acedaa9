// A local search. Each move proves one lemma, or the goal, afresh from a random choice of the
// lemmas before it, under random settings. What is then no longer cited drops out.
#include "propose/prove/shorten.h"

enum {
  LEAST_TICKS = 20000,
  TICK_DOUBLINGS = 8,
  MOVES_BEFORE_RESTART = 600,
};

extern const RouteFamily completion_routes;

size_t proof_inferences(const Proof *proof, size_t goal_count) {
  size_t count = 0;
  for (size_t i = 0; i < proof->lemma_count + goal_count; i++) {
    const Chain *chain =
        i < proof->lemma_count ? &proof->lemmas[i].chain : &proof->goals[i - proof->lemma_count];
    count += MAX(chain->count, 2) - 1;
  }
  return count;
}

// Where the citations of a chain lead once it has been moved.
typedef struct {
  size_t hypothesis_count; // later hypotheses stand for these lemmas:
  const uint32_t *borrowed;
  uint32_t first_moved, shift; // lemmas from this one on have moved so far
} Renumbering;

static Chain renumbered(Arena *arena, Chain chain, const Renumbering *how) {
  Step *steps = arena_copy(arena, chain.steps, chain.count * sizeof *steps);
  for (Step *step = steps; step < steps + chain.count; step++) {
    if (step->cites == CITES_LEMMA && step->index >= how->first_moved) {
      step->index += how->shift;
    } else if (step->cites == CITES_HYPOTHESIS && step->index >= how->hypothesis_count) {
      step->cites = CITES_LEMMA;
      step->index = how->borrowed[step->index - how->hypothesis_count];
    }
    Chain *premises = NEW_ARRAY(arena, Chain, step->premise_count);
    for (uint32_t i = 0; i < step->premise_count; i++)
      premises[i] = renumbered(arena, step->premises[i], how);
    step->premises = premises;
  }
  return (Chain){steps, chain.count};
}

// The place of the first of the lemmas that says the same as this one, to the letter.
static uint32_t first_twin(const Lemma *lemmas, uint32_t place) {
  const Law *law = &lemmas[place].law;
  for (uint32_t i = 0; law_is_equation(law) && i < place; i++) {
    const Law *other = &lemmas[i].law;
    if (law_is_equation(other) && other->variable_count == law->variable_count &&
        term_equal(other->conclusion.left, law->conclusion.left) &&
        term_equal(other->conclusion.right, law->conclusion.right))
      return i;
  }
  return place;
}

// The chain's steps are its own.
static void cite_first_twins(const Lemma *lemmas, Chain chain) {
  for (Step *step = (Step *)chain.steps; step < chain.steps + chain.count; step++)
    if (step->cites == CITES_LEMMA)
      step->index = first_twin(lemmas, step->index);
}

// `part` proves the lemma at `target`, or the goal if that is past the last lemma.
static const Proof *spliced(Arena *arena, const Certificate *whole, size_t target,
                            const Proof *part, const uint32_t *borrowed) {
  const Proof *old = whole->body;
  const Renumbering of_part = {whole->claim.hypothesis_count, borrowed, 0, (uint32_t)target};
  const Renumbering of_old = {SIZE_MAX, NULL, (uint32_t)target, (uint32_t)part->lemma_count};
  VEC(Lemma) lemmas = {};
  for (size_t i = 0; i < target; i++)
    vec_push(arena, &lemmas, old->lemmas[i]);
  for (size_t i = 0; i < part->lemma_count; i++)
    vec_push(
        arena, &lemmas,
        (Lemma){part->lemmas[i].law, .chain = renumbered(arena, part->lemmas[i].chain, &of_part)});
  const Chain fresh = renumbered(arena, part->goals[0], &of_part);
  for (size_t i = target; i < old->lemma_count; i++)
    vec_push(
        arena, &lemmas,
        (Lemma){old->lemmas[i].law,
                .chain = i == target ? fresh : renumbered(arena, old->lemmas[i].chain, &of_old)});
  const Chain goal = target == old->lemma_count ? fresh : renumbered(arena, old->goals[0], &of_old);
  for (size_t i = target; i <= lemmas.count; i++)
    cite_first_twins(lemmas.items, i < lemmas.count ? lemmas.items[i].chain : goal);
  const Proof proof = {lemmas.items, lemmas.count, arena_copy(arena, &goal, sizeof goal)};
  return proof_prune(arena, arena_copy(arena, &proof, sizeof proof), 1);
}

// NULL if the search misses.
static const Proof *move(Arena *arena, const Certificate *whole, Budget *budget, Random *random) {
  const Proof *old = whole->body;
  const size_t target = random_below(random, 4)
                            ? random_below(random, (uint32_t)old->lemma_count + 1)
                            : old->lemma_count;
  const double share = random_unit(random);
  VEC(Law) given = {}, hints = {};
  uint32_t *borrowed = NEW_ARRAY(arena, uint32_t, target);
  for (size_t i = 0; i < whole->claim.hypothesis_count; i++)
    vec_push(arena, &given, whole->claim.hypotheses[i]);
  for (uint32_t i = 0; i < target; i++)
    if (random_unit(random) < share) {
      borrowed[given.count - whole->claim.hypothesis_count] = i;
      vec_push(arena, &given, old->lemmas[i].law);
    } else if (random_below(random, 4) == 0 && law_is_equation(&old->lemmas[i].law)) {
      vec_push(arena, &hints, old->lemmas[i].law);
    }
  Route route = completion_routes.routes[0];
  for (int i = 0; i < 2; i++)
    route_settings_mutate(&completion_routes, route.settings, random);
  Budget part = budget_part(budget, (uint64_t)LEAST_TICKS << random_below(random, TICK_DOUBLINGS));
  const Law *goal = target < old->lemma_count ? &old->lemmas[target].law : whole->claim.goals;
  Attempt attempt = {{whole->claim.signature, given.items, given.count, goal, 1},
                     &part,
                     .arena = arena,
                     .hints = hints.items,
                     .hint_count = hints.count};
  route.run(&route, &attempt);
  budget_spend(budget, part.ticks + 1);
  return attempt.proposals.count
             ? spliced(arena, whole, target, attempt.proposals.items[0]->body, borrowed)
             : NULL;
}

const Certificate *proof_shorten(Arena *arena, const Certificate *certificate, Budget *budget,
                                 uint64_t seed) {
  Random random = {seed};
  Arena scratch = {}, held = {};
  const Certificate *best = certificate, *current = certificate;
  for (size_t idle = 0; proof_inferences(best->body, 1) > 1 && budget_look(budget);
       idle++, arena_reset(&scratch)) {
    const Proof *proof = move(&scratch, current, budget, &random);
    // A longer proof is sometimes taken, since it may shorten in other ways.
    const size_t length = proof_inferences(current->body, 1),
                 slack = idle > MOVES_BEFORE_RESTART ? length : random_below(&random, 16) == 0;
    if (!proof || proof_inferences(proof, 1) > length + slack)
      continue;
    Arena next = {};
    const Certificate *copy =
        certificate_copy(&next, &(Certificate){&proof_kind, certificate->claim, proof});
    arena_free(copy ? &held : &next);
    if (!copy)
      continue;
    held = next;
    current = copy;
    idle = proof_inferences(proof, 1) < length || slack > 1 ? 0 : idle;
    if (proof_inferences(proof, 1) < proof_inferences(best->body, 1))
      best = certificate_copy(arena, current);
  }
  arena_free(&held);
  arena_free(&scratch);
  return best;
}
