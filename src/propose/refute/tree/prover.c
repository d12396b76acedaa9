// Depth-first search over cases, with lookahead to pick the product and backjumping.
#include "propose/refute/tree/prover.h"

#include "propose/refute/tree/match.h"

// What it costs to split a product. The cheapest is split first.
enum {
  COST_OF_GENERATION = 8,
  COST_OF_GREATER_PRODUCT = 2, // for each open product above it
  COST_OF_ISOLATION = 3,       // for each tie to another node that it lacks, of ENOUGH_TIES
  COST_OF_PAIR_CASE = 4,
  COST_OF_RULE_CASE = 8,
  ENOUGH_TIES = 4,
};

enum {
  COPY_TICKS = 12,
  PAIR_CASE = 0,
};

// What looking for the uses of rules and lemmas found.
typedef struct {
  size_t fewest_undecided; // comparisons, among the rules that may apply to a pair
  Atom comparison;         // one of those
} NearMiss;

static bool rule_applies(Match *match) {
  NearMiss *miss = match->context;
  Atom comparison;
  size_t undecided = match_undecided(match, &comparison);
  if (undecided > 0 && undecided < miss->fewest_undecided)
    *miss = (NearMiss){undecided, comparison};
  return undecided == 0;
}

static bool lemma_adds(Match *match) {
  const Axiom *lemma = match->context;
  if (lemma->cases.count) {
    Atom equality = atom_renamed(lemma->cases.items[0].items[0], match->binding.of);
    if (equality.at[0] == equality.at[1])
      return false;
  }
  Atom comparison;
  return match_undecided(match, &comparison) == 0;
}

static bool propagate(const Prover *prover, Branch *branch, size_t except, NearMiss *miss) {
  const Axiomatics *theory = branch->theory;
  size_t first_lemma = TREE_FIRST_RULE + prover->rule_count;
  Match match;
  for (size_t axiom = first_lemma; axiom < theory->axioms.count; axiom++) {
    Axiom *lemma = &theory->axioms.items[axiom];
    match_start(&match, branch, lemma->premises, lemma_adds, lemma);
    if (!match_run(&match))
      continue;
    if (!branch_infer(branch, axiom, match.found, match.found_count) || !branch_settle(branch))
      return false;
    axiom = first_lemma - 1;
  }
  miss->fewest_undecided = SIZE_MAX;
  for (size_t axiom = TREE_FIRST_RULE; axiom < first_lemma; axiom++) {
    match_start(&match, branch, theory->axioms.items[axiom].premises, rule_applies, miss);
    if (axiom != except && match_run(&match))
      return branch_infer(branch, axiom, match.found, match.found_count);
  }
  return true;
}

bool prover_tolerates(const Prover *prover, Branch *branch, size_t except) {
  NearMiss miss;
  return propagate(prover, branch, except, &miss);
}

// An axiom with several cases, and the facts that it is used on.
typedef struct {
  TreeAxiom axiom;
  Fact premises[2];
  Binding binding;
  size_t node; // for TREE_CASES
} Split;

static Split split_of_node(const Branch *branch, size_t place) {
  const Node *node = &branch->nodes[place];
  Split split = {TREE_CASES, {node->product}, binding_empty(), place};
  memcpy(split.binding.of, node_product(node).atom.at, ATOM_PLACES);
  return split;
}

static Split split_of_comparison(Branch *branch, Atom comparison) {
  if (comparison.predicate == PREDICATE_AT_MOST)
    comparison = comparison_negated(comparison);
  Split split = {.axiom = TREE_TOTAL, .binding = binding_empty()};
  for (size_t i = 0; i < COUNT_OF(split.premises); i++) {
    split.binding.of[i] = comparison.at[i];
    split.premises[i] = branch_explain(branch, ATOM(AT_MOST, comparison.at[i], comparison.at[i]));
  }
  return split;
}

// Notes which products the rule asked for, for the learner.
static void note_conditions(Branch *branch, Node *node, Atoms atoms, const Binding *binding) {
  node->first_condition = branch->condition_count;
  VEC_EACH (atom, atoms) {
    if (atom->predicate != PREDICATE_PRODUCT && atom->predicate != PREDICATE_PAIR)
      continue;
    if (branch->condition_count == BRANCH_CONDITIONS) {
      branch->crowded = true;
      return;
    }
    branch->conditions[branch->condition_count++] = atom_renamed(*atom, binding->of);
    node->condition_count++;
  }
}

static bool enter_case(Branch *branch, const Split *split, size_t which, Inference assumption) {
  Atoms atoms = branch->theory->axioms.items[split->axiom].cases.items[which];
  Binding binding = split->binding;
  bool unfolds = split->axiom == TREE_CASES && which != PAIR_CASE;
  Node *node = &branch->nodes[split->node];
  if (unfolds) {
    node->kind = NODE_RULED;
    branch->generation = node->generation + 1;
  }
  branch->budget->ticks += COPY_TICKS;
  if (!branch_assume(branch, atoms, &binding, assumption))
    return false;
  if (unfolds)
    note_conditions(branch, node, atoms, &binding);
  return branch_settle(branch);
}

static int cost_of_place(const Branch *branch, const Node *node) {
  int greater = 0;
  int ties = 0;
  for (const Node *other = branch->nodes; other < branch->nodes + branch->node_count; other++) {
    if (other == node)
      continue;
    ties += other->value == node->value;
    if (other->kind == NODE_OPEN)
      greater +=
          order_of_pairs(&branch->order, node->left, node->right, other->left, other->right) != 0;
    else if (other->kind == NODE_RULED)
      ties += (other->left == node->left) + (other->right == node->right);
    else
      ties += (other->value == node->left) + (other->value == node->right);
  }
  branch->budget->ticks += branch->node_count / 2;
  return COST_OF_GENERATION * node->generation + COST_OF_GREATER_PRODUCT * greater +
         COST_OF_ISOLATION * MAX(ENOUGH_TIES - ties, 0);
}

// Tries the product's cases, and stops once its cost reaches `enough`.
static int cost_of_split(Branch *branch, size_t place, int enough) {
  Node *node = &branch->nodes[place];
  Split split = split_of_node(branch, place);
  size_t case_count = branch->theory->axioms.items[TREE_CASES].cases.count;
  int cost = cost_of_place(branch, node);
  for (size_t which = 0; which < case_count && cost < enough; which++) {
    if (node->dead_cases >> which & 1)
      continue;
    Branch scout = *branch;
    scout.log = NULL;
    if (enter_case(&scout, &split, which, 0))
      cost += which == PAIR_CASE ? COST_OF_PAIR_CASE : COST_OF_RULE_CASE;
    else
      node->dead_cases |= UINT64_C(1) << which;
  }
  return node->dead_cases + 1 == UINT64_C(1) << case_count ? 0 : cost;
}

static bool choose_split(Branch *branch, Split *split) {
  int least = INT32_MAX;
  for (size_t place = 0; place < branch->node_count; place++) {
    const Node *node = &branch->nodes[place];
    if (node->kind != NODE_OPEN || COST_OF_GENERATION * node->generation >= least)
      continue;
    int cost = cost_of_split(branch, place, least);
    if (cost < least) {
      least = cost;
      *split = split_of_node(branch, place);
    }
  }
  return least != INT32_MAX;
}

static ProofOutcome too_deep(Prover *prover, const Branch *branch) {
  size_t slot = prover->deep_count++;
  if (slot >= DEEP_SAMPLES)
    slot = random_below(&prover->random, (uint32_t)prover->deep_count);
  if (slot < DEEP_SAMPLES)
    prover->deep[slot] = *branch;
  return PROOF_TOO_DEEP;
}

static ProofOutcome refute(Prover *prover, Branch *branch, int level, int depth);

static ProofOutcome refute_cases(Prover *prover, Branch *branch, const Split *split, int level,
                                 int depth) {
  const Axiom *axiom = &branch->theory->axioms.items[split->axiom];
  ClosedCase closed[1 + TREE_MOST_RULES];
  ProofOutcome outcome = PROOF_FOUND;
  size_t logged = prover->log.entries.count;
  prover->split_count++;
  for (size_t which = 0; which < axiom->cases.count; which++) {
    Branch child = *branch;
    Inference assumption = log_assumption(&prover->log, level, axiom->cases.items[which].count);
    int left = depth - (split->axiom == TREE_CASES && which != PAIR_CASE);
    ProofOutcome part = enter_case(&child, split, which, assumption)
                            ? refute(prover, &child, level + 1, left)
                            : PROOF_FOUND;
    if (part == PROOF_FOUND && !log_rests_on(&prover->log, child.refutation, level)) {
      branch->refutation = child.refutation;
      return PROOF_FOUND;
    }
    if (part > PROOF_TOO_DEEP)
      return part;
    closed[which] = (ClosedCase){assumption, child.refutation};
    outcome = MAX(outcome, part);
  }
  if (outcome == PROOF_FOUND)
    branch->refutation = log_split(&prover->log, split->axiom, split->premises,
                                   axiom->premises.count, level, closed, axiom->cases.count);
  else
    log_truncate(&prover->log, logged);
  return outcome;
}

static ProofOutcome refute(Prover *prover, Branch *branch, int level, int depth) {
  enum {
    LARGEST_LOG = 1 << 22
  };
  if (!budget_spend(prover->budget, COPY_TICKS) || prover->log.entries.count > LARGEST_LOG)
    return PROOF_OUT_OF_BUDGET;
  NearMiss miss;
  if (!propagate(prover, branch, SIZE_MAX, &miss))
    return PROOF_FOUND;
  if (depth < 0 || branch->crowded || level == MOST_LEVELS)
    return too_deep(prover, branch);
  Split split;
  if (miss.fewest_undecided != SIZE_MAX) {
    split = split_of_comparison(branch, miss.comparison);
  } else if (!choose_split(branch, &split)) {
    prover->counterexample = *branch;
    return PROOF_COUNTEREXAMPLE;
  }
  return refute_cases(prover, branch, &split, level, depth);
}

static bool uses_zero(const Prover *prover) {
  VEC_EACH (atoms, prover->theory.axioms.items[TREE_CASES].cases)
    VEC_EACH (atom, *atoms)
      if (atom->predicate == PREDICATE_ZERO)
        return true;
  return false;
}

bool prover_start(Prover *prover, Branch *branch, InferenceLog *log, Atoms assumptions) {
  uint64_t variables = atoms_variables(assumptions);
  branch_start(branch, &prover->theory, prover->budget, log,
               variables ? ATOM_VARIABLES - __builtin_clzll(variables) : 0);
  Inference root = log ? log_assumption(log, -1, assumptions.count) : 0;
  if (uses_zero(prover))
    branch_infer(branch, TREE_ZERO_EXISTS, NULL, 0);
  // Backwards, so that a law's outermost product is first to be split.
  for (size_t place = assumptions.count; place-- > 0;)
    if (assumptions.items[place].predicate == PREDICATE_PRODUCT)
      branch_add(branch, (Known){assumptions.items[place], fact_of(root, place)});
  for (size_t place = 0; place < assumptions.count; place++)
    if (!branch_add(branch, (Known){assumptions.items[place], fact_of(root, place)}))
      return false;
  return branch_settle(branch);
}

ProofOutcome prover_run(Prover *prover, const Obligation *obligation, int depth) {
  log_truncate(&prover->log, 0);
  prover->split_count = prover->deep_count = 0;
  // The search sees exactly the axioms that the obligation may use.
  Axiomatics whole = prover->theory;
  Axiom usable[TREE_FIRST_RULE + TREE_MOST_RULES + TREE_MOST_LEMMAS];
  memcpy(usable, whole.axioms.items, obligation->axiom_count * sizeof *usable);
  prover->theory.axioms.items = usable;
  prover->theory.axioms.count = obligation->axiom_count;
  if (obligation->induction)
    usable[prover->theory.axioms.count++] = *obligation->induction;

  Branch branch;
  ProofOutcome outcome = prover_start(prover, &branch, &prover->log, obligation->assumptions)
                             ? refute(prover, &branch, 0, depth)
                             : PROOF_FOUND;
  prover->proof = (ClosedCase){0, branch.refutation};
  prover->theory = whole;
  return outcome;
}

ProofOutcome prover_deepen(Prover *prover, const Obligation *obligation, int depth) {
  ProofOutcome outcome = PROOF_TOO_DEEP;
  for (int allowed = 0; allowed <= depth && outcome == PROOF_TOO_DEEP; allowed++)
    outcome = prover_run(prover, obligation, allowed);
  return outcome;
}
