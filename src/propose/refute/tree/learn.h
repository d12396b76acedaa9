// Repairs a tree magma's rules after an instance in which a hypothesis fails.
#pragma once

#include "propose/refute/tree/prover.h"

typedef struct {
  // A rule may grow to cover the new instance by asking for a product where it asked for a pair.
  // Without this there are more rules, and each tells more.
  bool loosens_pairs;
  // A new rule states how all its variables compare, not only how they do with its arguments.
  bool compares_all;
} Learning;

// Adds or widens a rule, so that the sides of the prover's counterexample become equal. `products`
// are those of the hypothesis. False if no rule can do that, as when the law collapses the leaves.
bool tree_learn(Arena *arena, Prover *prover, Atoms products, Learning learning, TreeMagma *magma);

// Drops the rules that another one covers or rules out. The prover must have the magma's theory.
void tree_interreduce(Arena *arena, Prover *prover, TreeMagma *magma);

// Puts the atoms in a good order for matching, when the variables in `bound` are known.
void atoms_plan(Atoms atoms, uint64_t bound);
