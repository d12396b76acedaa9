// A branch that never closes repeats some pattern at ever smaller trees. Each such pattern of a few
// products is a conjecture, and the variable that shrinks is what to induct on.
#include "propose/refute/tree/lemmas.h"

#include "propose/refute/tree/learn.h"
#include "propose/refute/tree/match.h"

enum {
  PATTERN_NODES = 3,
  PATTERN_VARIABLES = ATOM_PLACES * PATTERN_NODES,
  EARLIEST_NODES = 24, // patterns are taken from these, so that there is room for them to recur
  PROOF_DEPTH = 3,
  PROOF_TICKS = 60000,
  FEWEST_SPLITS = 4, // a lemma that takes fewer saves nothing
};

typedef struct {
  LemmaSearch *search;
  const Branch *branch;
  Atom atoms[PATTERN_NODES + 1]; // with room for a comparison
  size_t atom_count;
  uint8_t origin[PATTERN_VARIABLES]; // the branch's variable for each of the pattern's
  uint8_t variable_count;
  uint64_t shrinking; // the variables that are smaller where it recurs
} Pattern;

static Atoms atoms_of(Pattern *pattern) {
  return (Atoms){.items = pattern->atoms, .count = pattern->atom_count};
}

// Tries to prove the lemma within a small budget, and leaves the theory as it was.
static ProofOutcome try_lemma(LemmaSearch *search, TreeLemma lemma, bool by_induction) {
  Prover *prover = search->prover;
  Axiomatics *theory = &prover->theory;
  tree_theory_add_lemma(search->theory_arena, &lemma, theory);
  Obligation obligation = vec_pop(&theory->obligations);
  theory->axioms.count--;
  if (!by_induction)
    obligation.induction = NULL;

  Budget *whole = prover->budget;
  Budget part = budget_part(whole, PROOF_TICKS);
  prover->budget = &part;
  ProofOutcome outcome = prover_deepen(prover, &obligation, PROOF_DEPTH);
  prover->budget = whole;
  budget_spend(whole, part.ticks);
  return outcome;
}

static void adopt(LemmaSearch *search, TreeLemma lemma) {
  Prover *prover = search->prover;
  lemma.premises = atoms_copy(search->arena, lemma.premises);
  vec_push(search->arena, &search->magma->lemmas, lemma);
  vec_push(search->arena, search->derivations,
           log_extract(search->arena, &prover->log, prover->proof));
  tree_theory_add_lemma(search->theory_arena, &lemma, &prover->theory);
}

// PROOF_FOUND only for a lemma that was worth adopting.
static ProofOutcome settle(Pattern *pattern, TreeLemma lemma) {
  LemmaSearch *search = pattern->search;
  ProofOutcome outcome = try_lemma(search, lemma, false);
  if (outcome == PROOF_FOUND && search->prover->split_count < FEWEST_SPLITS)
    return PROOF_OUT_OF_BUDGET;
  for (uint8_t variable = 0; variable < pattern->variable_count; variable++) {
    if (outcome == PROOF_FOUND || outcome == PROOF_COUNTEREXAMPLE)
      break;
    if (pattern->shrinking >> variable & 1) {
      lemma.measure = variable;
      outcome = try_lemma(search, lemma, true);
    }
  }
  if (outcome == PROOF_FOUND)
    adopt(search, lemma);
  return outcome;
}

// The pattern has an instance. Two variables that are equal there may be so in every instance.
static bool conjecture_equalities(Pattern *pattern) {
  const Branch *instance = &pattern->search->prover->counterexample;
  uint8_t class_of[PATTERN_VARIABLES];
  for (uint8_t variable = 0; variable < pattern->variable_count; variable++)
    class_of[variable] = branch_variable(instance, variable);
  for (uint8_t right = 0; right < pattern->variable_count; right++)
    for (uint8_t left = 0; left < right; left++)
      if (class_of[left] == class_of[right] &&
          settle(pattern, (TreeLemma){atoms_of(pattern), left, right, 0}) == PROOF_FOUND)
        return true;
  return false;
}

static bool note_shrinking(Match *match) {
  Pattern *pattern = match->context;
  Atom comparison;
  if (match_undecided(match, &comparison) != 0)
    return false;
  for (uint8_t variable = 0; variable < pattern->variable_count; variable++)
    if (order_below(&match->branch->order, match->binding.of[variable], pattern->origin[variable]))
      pattern->shrinking |= variable_bit(variable);
  return pattern->shrinking != 0;
}

static bool recurs(Pattern *pattern) {
  Match match;
  pattern->shrinking = 0;
  match_start(&match, pattern->branch, atoms_of(pattern), note_shrinking, pattern);
  return match_run(&match);
}

static bool conjecture(Pattern *pattern) {
  LemmaSearch *search = pattern->search;
  Text key = {(const char *)pattern->atoms, pattern->atom_count * sizeof(Atom)};
  if (map_find(&search->tried, key) || !recurs(pattern))
    return false;
  map_insert(search->arena, &search->tried, key, NULL);
  ProofOutcome outcome = settle(pattern, (TreeLemma){.premises = atoms_of(pattern)});
  bool is_plain = !atom_compares(pattern->atoms[pattern->atom_count - 1]);
  return outcome == PROOF_FOUND ||
         (outcome == PROOF_COUNTEREXAMPLE && is_plain && conjecture_equalities(pattern));
}

static bool conjecture_with_comparisons(Pattern *pattern) {
  Atom *comparison = &pattern->atoms[pattern->atom_count++];
  for (uint8_t lower = 0; lower < pattern->variable_count; lower++) {
    for (uint8_t upper = 0; upper < pattern->variable_count; upper++) {
      *comparison = ATOM(BELOW, lower, upper);
      bool is_part = false;
      for (const Atom *atom = pattern->atoms; atom < comparison; atom++)
        is_part |= atom->predicate == PREDICATE_PAIR && atom->at[2] == upper &&
                   (atom->at[0] == lower || atom->at[1] == lower);
      if (!is_part &&
          order_below(&pattern->branch->order, pattern->origin[lower], pattern->origin[upper]) &&
          conjecture(pattern))
        return true;
    }
  }
  return false;
}

static void take_nodes(Pattern *pattern, uint32_t chosen, bool with_pairs) {
  pattern->atom_count = pattern->variable_count = 0;
  for (size_t i = 0; i < EARLIEST_NODES; i++) {
    const Node *node = &pattern->branch->nodes[i];
    if (chosen >> i & 1)
      pattern->atoms[pattern->atom_count++] =
          (node->kind == NODE_NAME || (node->kind == NODE_PAIR && with_pairs) ? node_shape(node)
                                                                              : node_product(node))
              .atom;
  }
  atoms_plan(atoms_of(pattern), 0);
  Binding renaming = binding_empty();
  for (Atom *atom = pattern->atoms; atom < pattern->atoms + pattern->atom_count; atom++) {
    for (size_t i = 0; i < predicate_arity(atom->predicate); i++) {
      if (renaming.of[atom->at[i]] == NO_VARIABLE) {
        pattern->origin[pattern->variable_count] = atom->at[i];
        renaming.of[atom->at[i]] = pattern->variable_count++;
      }
    }
    *atom = atom_renamed(*atom, renaming.of);
  }
}

// Whether each atom shares a variable with those before it, and a longer pattern has a cycle.
static bool is_tight(const Pattern *pattern) {
  uint64_t seen = atom_variables(pattern->atoms[0]);
  for (size_t i = 1; i < pattern->atom_count; i++) {
    if (!(atom_variables(pattern->atoms[i]) & seen))
      return false;
    seen |= atom_variables(pattern->atoms[i]);
  }
  return pattern->atom_count <= 2 || pattern->variable_count <= 2 * pattern->atom_count;
}

static bool conjecture_about(LemmaSearch *search, const Branch *branch, uint32_t chosen) {
  enum {
    PATTERN_TICKS = 10
  };
  Pattern pattern = {.search = search, .branch = branch};
  search->prover->budget->ticks += PATTERN_TICKS;
  take_nodes(&pattern, chosen, false);
  if (!is_tight(&pattern) || !recurs(&pattern))
    return false;
  if (conjecture(&pattern))
    return true;
  take_nodes(&pattern, chosen, true);
  return conjecture(&pattern) || conjecture_with_comparisons(&pattern);
}

// The next greater number with as many bits.
static uint32_t next_subset(uint32_t set) {
  uint32_t carried = set + (set & -set);
  return carried | ((carried ^ set) >> 2 >> __builtin_ctz(set));
}

static bool search_branch(LemmaSearch *search, const Branch *branch, int size) {
  uint32_t end = 1U << MIN(branch->node_count, EARLIEST_NODES);
  for (uint32_t chosen = (1U << size) - 1; chosen < end; chosen = next_subset(chosen)) {
    if (!budget_spend(search->prover->budget, 1) || search->magma->lemmas.count == TREE_MOST_LEMMAS)
      return false;
    if (conjecture_about(search, branch, chosen))
      return true;
  }
  return false;
}

bool lemmas_find(LemmaSearch *search, uint64_t ticks) {
  Prover *prover = search->prover;
  Budget *whole = prover->budget;
  Budget part = budget_part(whole, ticks);
  Branch deep[DEEP_SAMPLES];
  size_t count = MIN(prover->deep_count, DEEP_SAMPLES);
  for (size_t i = 0; i < count; i++) {
    deep[i] = prover->deep[i];
    deep[i].budget = &part;
  }
  prover->budget = &part;
  bool found = false;
  for (int size = 1; size <= PATTERN_NODES && !found; size++)
    for (size_t i = 0; i < count; i++)
      found |= search_branch(search, &deep[i], size);
  prover->budget = whole;
  budget_spend(whole, part.ticks);
  return found;
}
