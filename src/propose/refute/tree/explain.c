// Turns what a branch's order shows into steps of transitivity.
#include "propose/refute/tree/branch.h"

static Fact step(Branch *branch, TreeAxiom axiom, const Fact *premises, size_t place) {
  const Axiom *used = &branch->theory->axioms.items[axiom];
  return fact_of(
      log_step(branch->log, axiom, premises, used->premises.count, used->cases.items[0].count),
      place);
}

// Takes variable ≤ variable from a fact that mentions it.
static bool reflexive_from(Branch *branch, Known known, TreeAxiom axiom, uint8_t variable,
                           Fact *fact) {
  for (size_t place = 0; place < predicate_arity(known.atom.predicate); place++) {
    if (known.atom.at[place] == variable) {
      *fact = step(branch, axiom, &known.fact, place);
      return true;
    }
  }
  return false;
}

static Fact reflexive(Branch *branch, uint8_t variable) {
  Fact fact = 0;
  for (const Node *node = branch->nodes; node < branch->nodes + branch->node_count; node++) {
    bool is_name = node->kind == NODE_NAME;
    if (reflexive_from(branch, is_name ? node_shape(node) : node_product(node),
                       is_name ? TREE_NAME_ELEMENTS : TREE_PRODUCT_ELEMENTS, variable, &fact))
      return fact;
  }
  for (size_t i = 0; i < branch->leaf_count; i++)
    if (reflexive_from(branch, branch->leaves[i], TREE_LEAF_ELEMENT, variable, &fact))
      return fact;
  if (!reflexive_from(branch, branch->zero, TREE_ZERO_ELEMENT, variable, &fact))
    reflexive_from(branch, branch->different, TREE_DIFFERENT_ELEMENTS, variable, &fact);
  return fact;
}

static Known chained(Branch *branch, Known first, Known second) {
  bool first_strict = first.atom.predicate == PREDICATE_BELOW;
  bool second_strict = second.atom.predicate == PREDICATE_BELOW;
  TreeAxiom axiom = first_strict ? (second_strict ? TREE_BELOW_BELOW : TREE_BELOW_AT_MOST)
                                 : (second_strict ? TREE_AT_MOST_BELOW : TREE_AT_MOST_AT_MOST);
  Atom atom = {first_strict ? PREDICATE_BELOW : second.atom.predicate,
               {first.atom.at[0], second.atom.at[1]}};
  return (Known){atom, step(branch, axiom, (Fact[]){first.fact, second.fact}, 0)};
}

// The search for a chain visits a variable twice: before and after a strict comparison.
enum {
  STOPS = 2 * ATOM_VARIABLES,
  FROM_ZERO = BRANCH_COMPARISONS, // a link that is no stored comparison
};

typedef struct {
  uint8_t previous[STOPS]; // NO_VARIABLE if it was not reached
  uint8_t link[STOPS];
  uint8_t queue[STOPS];
  size_t queued;
} Chains;

static void reach(Chains *chains, uint8_t from, uint8_t variable, bool strict, size_t link) {
  uint8_t stop = (uint8_t)(2 * variable + (strict || from % 2));
  if (chains->previous[stop] != NO_VARIABLE)
    return;
  chains->previous[stop] = from;
  chains->link[stop] = (uint8_t)link;
  chains->queue[chains->queued++] = stop;
}

static void reach_onward(const Branch *branch, Chains *chains, uint8_t from, uint8_t target) {
  for (size_t i = 0; i < branch->comparison_count; i++) {
    Atom link = branch->comparisons[i].atom;
    if (link.at[0] == from / 2 && order_at_most(&branch->order, link.at[1], target))
      reach(chains, from, link.at[1], link.predicate == PREDICATE_BELOW, i);
  }
  branch->budget->ticks += 1 + branch->comparison_count / 8;
  if (!branch->zero.atom.predicate || branch->zero.atom.at[0] != from / 2)
    return;
  for (uint8_t variable = 0; variable < branch->variable_count; variable++)
    if (branch->merged_into[variable] == variable)
      reach(chains, from, variable, false, FROM_ZERO);
}

static Known chain_to(Branch *branch, const Chains *chains, uint8_t stop) {
  uint8_t from = chains->previous[stop];
  Known link;
  if (chains->link[stop] == FROM_ZERO) {
    Fact premises[] = {branch->zero.fact, reflexive(branch, stop / 2)};
    link = (Known){ATOM(AT_MOST, from / 2, stop / 2), step(branch, TREE_ZERO_LEAST, premises, 0)};
  } else {
    link = branch->comparisons[chains->link[stop]];
  }
  return from == chains->queue[0] ? link : chained(branch, chain_to(branch, chains, from), link);
}

Fact branch_explain(Branch *branch, Atom comparison) {
  uint8_t target = comparison.at[1];
  if (comparison.at[0] == target)
    return reflexive(branch, target);
  bool strict = comparison.predicate == PREDICATE_BELOW;
  Chains chains;
  chains.queued = 0;
  memset(chains.previous, NO_VARIABLE, sizeof chains.previous);
  reach(&chains, 0, comparison.at[0], false, 0);
  for (size_t next = 0; next < chains.queued; next++) {
    uint8_t stop = chains.queue[next];
    if (stop / 2 == target && (stop % 2 || !strict)) {
      Fact fact = chain_to(branch, &chains, stop).fact;
      return stop % 2 && !strict ? step(branch, TREE_WEAKEN, &fact, 0) : fact;
    }
    reach_onward(branch, &chains, stop, target);
  }
  return 0; // not reached for a comparison that the order shows
}
