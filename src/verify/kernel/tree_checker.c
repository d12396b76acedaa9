// Checks a tree magma: its rules define an operation by recursion, and its derivations show that
// the hypotheses hold there and the goals fail.
#include "language/certificate/tree.h"
#include "verify/kernel/derivation_check.h"

// Whether the rule's conditions state this comparison, or it is trivial.
static bool states(const TreeRule *rule, Atom comparison) {
  uint8_t lower = comparison.at[0];
  uint8_t upper = comparison.at[1];
  return atoms_contain(rule->conditions, comparison) ||
         (comparison.predicate == PREDICATE_AT_MOST &&
          (lower == upper || atoms_contain(rule->conditions, ATOM(BELOW, lower, upper))));
}

// Whether the rule's comparisons put the pair of this product below the pair that it replaces.
static bool is_lower(const Axiomatics *theory, const TreeRule *rule, Atom product) {
  for (size_t way = TREE_PAIR_BEFORE_PAIR; way < TREE_CASES; way++) {
    Atoms premises = theory->axioms.items[way].premises;
    uint8_t renaming[ATOM_VARIABLES] = {};
    renaming[premises.items[0].at[0]] = product.at[0];
    renaming[premises.items[0].at[1]] = product.at[1];
    renaming[premises.items[1].at[0]] = rule->left;
    renaming[premises.items[1].at[1]] = rule->right;
    size_t stated = 2;
    while (stated < premises.count && states(rule, atom_renamed(premises.items[stated], renaming)))
      stated++;
    if (stated == premises.count)
      return true;
  }
  return false;
}

static bool check_rule(Check *check, const Axiomatics *theory, const TreeRule *rule) {
  VEC_EACH (atom, rule->conditions) {
    if (!(TREE_CONDITIONS >> atom->predicate & 1))
      return check_fails(check, "a rule may not use `%s`", predicate_name(atom->predicate));
    bool recurs = atom->predicate == PREDICATE_PRODUCT || atom->predicate == PREDICATE_PAIR;
    if (recurs && !is_lower(theory, rule, *atom))
      return check_fails(check, "a rule asks for a product that is not below its own");
  }
  return check_spend(check, rule->conditions.count * rule->conditions.count);
}

static bool check_tree(Check *check, const Certificate *certificate) {
  const TreeMagma *magma = certificate->body;
  Axiomatics theory;
  if (!tree_theory(check->arena, magma, &certificate->claim, &theory))
    return check_fails(check, "the laws or the rules do not fit a tree magma");
  VEC_EACH (rule, magma->rules)
    if (!check_rule(check, &theory, rule))
      return false;
  // A lemma about the measure would hold only within its own induction.
  VEC_EACH (lemma, magma->lemmas)
    VEC_EACH (atom, lemma->premises)
      if (!(TREE_CONDITIONS >> atom->predicate & 1))
        return check_fails(check, "a lemma may not use `%s`", predicate_name(atom->predicate));
  return derivations_check(check, &theory, magma->derivations);
}

const Checker tree_checker = {.kind = &tree_kind, .check = check_tree};
