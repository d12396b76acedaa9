// Rules are learned until the hypotheses can be proved. Then each goal is evaluated on leaves.
#include "propose/refute/tree/completion.h"

#include "propose/refute/tree/lemmas.h"

enum {
  GREATEST_DEPTH = 16,
  FIRST_DEPTH_FOR_LEMMAS = 4,
  MOST_REPAIRS = 200,
  LEMMA_TICKS_PER_PROOF_TICK = 2,
  THEORY_TICKS = 600,
  GOAL_TICKS = 400000,
};

typedef struct {
  Attempt *attempt;
  TreeStrategy strategy;
  TreeMagma magma;
  Derivations derivations;
  Arena theory_arena; // reset whenever the theory is made again
  Prover prover;
  LemmaSearch lemmas;
} Completion;

// The obligation for one law, which is a hypothesis or a goal, under the present rules and lemmas.
static const Obligation *pose(Completion *completion, const Law *hypothesis, const Law *goal) {
  Claim claim = {completion->attempt->claim.signature, hypothesis, hypothesis != NULL, goal,
                 goal != NULL};
  Prover *prover = &completion->prover;
  arena_reset(&completion->theory_arena);
  prover->rule_count = completion->magma.rules.count;
  prover->budget->ticks += THEORY_TICKS;
  return tree_theory(&completion->theory_arena, &completion->magma, &claim, &prover->theory)
             ? &vec_last(&prover->theory.obligations)
             : NULL;
}

static void keep_proof(Completion *completion) {
  Arena *arena = completion->attempt->arena;
  vec_push(arena, &completion->derivations,
           log_extract(arena, &completion->prover.log, completion->prover.proof));
}

// Deepens the search, and looks for lemmas in between.
static ProofOutcome prove(Completion *completion, const Law *hypothesis) {
  Prover *prover = &completion->prover;
  for (int depth = 0; depth <= GREATEST_DEPTH; depth++) {
    uint64_t start = prover->budget->ticks;
    ProofOutcome outcome = prover_run(prover, pose(completion, hypothesis, NULL), depth);
    if (outcome != PROOF_TOO_DEEP)
      return outcome;
    uint64_t ticks = LEMMA_TICKS_PER_PROOF_TICK * (prover->budget->ticks - start);
    if (depth >= FIRST_DEPTH_FOR_LEMMAS && lemmas_find(&completion->lemmas, ticks))
      depth--;
  }
  return PROOF_TOO_DEEP;
}

static bool repair(Completion *completion, const Law *hypothesis) {
  TreeMagma *magma = &completion->magma;
  magma->lemmas.count = completion->derivations.count = 0;
  completion->lemmas.tried = (Map){};
  Atoms products = pose(completion, hypothesis, NULL)->assumptions;
  if (!tree_learn(completion->attempt->arena, &completion->prover, products,
                  completion->strategy.learning, magma) ||
      !pose(completion, hypothesis, NULL))
    return false;
  tree_interreduce(&completion->theory_arena, &completion->prover, magma);
  return true;
}

// Leaves the derivations of the lemmas and the hypotheses.
static bool complete(Completion *completion) {
  const Claim *claim = &completion->attempt->claim;
  Arena *arena = completion->attempt->arena;
  Derivation *proofs = NEW_ARRAY(arena, Derivation, claim->hypothesis_count);
  size_t repairs = 0;
  for (size_t proved = 0; proved < claim->hypothesis_count;) {
    const Law *hypothesis = &claim->hypotheses[proved];
    if (!pose(completion, hypothesis, NULL))
      return false;
    ProofOutcome outcome = prove(completion, hypothesis);
    if (outcome == PROOF_FOUND)
      proofs[proved++] = log_extract(arena, &completion->prover.log, completion->prover.proof);
    else if (outcome == PROOF_COUNTEREXAMPLE && repairs++ < MOST_REPAIRS &&
             repair(completion, hypothesis))
      proved = 0;
    else
      return false;
  }
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    vec_push(arena, &completion->derivations, proofs[i]);
  return true;
}

static void refute_goals(Completion *completion) {
  Attempt *attempt = completion->attempt;
  VEC(size_t) refuted = {};
  for (size_t i = 0; i < attempt->claim.goal_count && budget_look(attempt->budget); i++) {
    const Obligation *obligation = pose(completion, NULL, &attempt->claim.goals[i]);
    Budget part = budget_part(attempt->budget, GOAL_TICKS);
    completion->prover.budget = &part;
    if (obligation &&
        prover_deepen(&completion->prover, obligation, GREATEST_DEPTH) == PROOF_FOUND) {
      keep_proof(completion);
      vec_push(attempt->arena, &refuted, i);
    }
    completion->prover.budget = attempt->budget;
    budget_spend(attempt->budget, part.ticks);
  }
  completion->magma.derivations = completion->derivations.items;
  if (refuted.count)
    attempt_propose(attempt, &tree_kind,
                    arena_copy(attempt->arena, &completion->magma, sizeof(TreeMagma)),
                    refuted.items, refuted.count);
}

static TreeMagma first_magma(Arena *arena, TreeStrategy strategy) {
  TreeMagma magma = {.mirrored = strategy.mirrored};
  TreeRule square = {.result = strategy.squares == SQUARES_ZERO};
  if (strategy.squares == SQUARES_ZERO)
    vec_push(arena, &square.conditions, ATOM(ZERO, square.result));
  if (strategy.squares != SQUARES_FREE)
    vec_push(arena, &magma.rules, square);
  return magma;
}

RouteEnd tree_complete(Attempt *attempt, TreeStrategy strategy) {
  Completion *completion = NEW(attempt->arena, Completion);
  completion->attempt = attempt;
  completion->strategy = strategy;
  completion->magma = first_magma(attempt->arena, strategy);
  completion->prover.budget = attempt->budget;
  completion->prover.random.state = attempt->seed;
  completion->prover.log.arena = attempt->arena;
  completion->lemmas =
      (LemmaSearch){attempt->arena,     &completion->theory_arena, &completion->prover,
                    &completion->magma, &completion->derivations,  {}};
  if (complete(completion))
    refute_goals(completion);
  arena_free(&completion->theory_arena);
  return budget_look(attempt->budget) ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}
