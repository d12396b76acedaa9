// Proves an obligation of a tree magma by splitting products into their cases, or finds an instance
// in which it fails.
#pragma once

#include "propose/refute/tree/branch.h"
#include "support/base/random.h"

typedef enum {
  PROOF_FOUND,
  PROOF_TOO_DEEP,       // some branches need more unfolding than was allowed
  PROOF_COUNTEREXAMPLE, // a branch with no product left to split
  PROOF_OUT_OF_BUDGET,
} ProofOutcome;

enum {
  DEEP_SAMPLES = 4
};

// Set the first four fields, and the log's arena.
typedef struct {
  Axiomatics theory;
  size_t rule_count;
  Budget *budget;
  Random random;
  InferenceLog log;

  // What the last call of prover_run left.
  ClosedCase proof;
  size_t split_count;
  Branch counterexample;
  Branch deep[DEEP_SAMPLES]; // a random choice of the branches that were too deep
  size_t deep_count;         // of all that were
} Prover;

// Starts a branch with these assumptions, whose variables keep their numbers, and with zero if the
// rules use it. False if they are contradictory at once.
bool prover_start(Prover *prover, Branch *branch, InferenceLog *log, Atoms assumptions);
// Whether no rule and no lemma refutes the branch without a case split. The axiom with the number
// `except` is not used.
bool prover_tolerates(const Prover *prover, Branch *branch, size_t except);

// Unfolds at most `depth` rules on any branch.
ProofOutcome prover_run(Prover *prover, const Obligation *obligation, int depth);
// Tries each depth up to `depth`.
ProofOutcome prover_deepen(Prover *prover, const Obligation *obligation, int depth);
