// What is known on one branch of a proof about a tree magma. A branch is a value: copy it to try a
// case. The functions that add to it return false once it is contradictory.
#pragma once

#include "propose/refute/inference_log.h"
#include "propose/refute/tree/order.h"
#include "support/base/budget.h"

enum {
  BRANCH_NODES = 64,
  BRANCH_COMPARISONS = 192,
  BRANCH_CONDITIONS = 96,
  BRANCH_PREMISES = 128, // of an axiom that it can use
  NO_VARIABLE = UINT8_MAX,
};

typedef struct {
  Atom atom;
  Fact fact;
} Known;

typedef enum {
  NODE_OPEN,  // a product that has not been split into cases
  NODE_RULED, // a product that comes from a rule
  NODE_PAIR,
  NODE_NAME, // `left` and `right` are both what it names
} NodeKind;

typedef struct {
  uint8_t left;
  uint8_t right;
  uint8_t value;
  uint8_t kind;
  uint8_t generation;      // how many rules were unfolded to reach it
  uint8_t first_condition; // of its rule, in the branch's `conditions`
  uint8_t condition_count;
  Fact product;
  Fact shape;          // that it is a pair or a name
  uint64_t dead_cases; // those of TREE_CASES that were seen to be contradictory
} Node;

typedef struct {
  uint8_t of[ATOM_VARIABLES]; // the branch's variable for each of an axiom's, or NO_VARIABLE
} Binding;

typedef struct {
  const Axiomatics *theory;
  Budget *budget;
  InferenceLog *log; // NULL to go faster, without reasons
  Inference refutation;
  bool crowded;       // some fact was dropped for lack of room
  uint8_t generation; // of the nodes that are added now

  uint8_t variable_count;
  uint8_t node_count;
  uint8_t comparison_count;
  uint8_t condition_count;
  uint8_t leaf_count;
  uint8_t merged_into[ATOM_VARIABLES]; // itself for a variable that is still in use
  Fact merged_by[ATOM_VARIABLES];
  Order order;
  Node nodes[BRANCH_NODES];
  Known comparisons[BRANCH_COMPARISONS];
  Atom conditions[BRANCH_CONDITIONS]; // as they were assumed
  Known leaves[TREE_LEAVES];
  Known zero; // these three have PREDICATE_NONE while there is no such fact
  Known different;
  Known measure;
} Branch;

static inline bool node_is_shape(const Node *node) {
  return node->kind >= NODE_PAIR;
}

static inline Known node_product(const Node *node) {
  return (Known){ATOM(PRODUCT, node->left, node->right, node->value), node->product};
}

static inline Known node_shape(const Node *node) {
  return (Known){node->kind == NODE_NAME ? ATOM(NAME, node->left, node->value)
                                         : ATOM(PAIR, node->left, node->right, node->value),
                 node->shape};
}

static inline Binding binding_empty(void) {
  Binding binding;
  memset(&binding, NO_VARIABLE, sizeof binding);
  return binding;
}

// Starts a branch that knows nothing of its first `variable_count` variables.
void branch_start(Branch *branch, const Axiomatics *theory, Budget *budget, InferenceLog *log,
                  size_t variable_count);
// The variable that now stands for this one.
uint8_t branch_variable(const Branch *branch, uint8_t variable);
// The node for the product of these variables, or NULL.
const Node *branch_product(const Branch *branch, uint8_t left, uint8_t right);

bool branch_add(Branch *branch, Known known);
// Adds the atoms of an inference, with a new variable for each that is not bound.
bool branch_assume(Branch *branch, Atoms atoms, Binding *binding, Inference inference);
// Uses an axiom of at most one case. `given` holds its first premises; the others are comparisons
// that the branch's order shows.
bool branch_infer(Branch *branch, size_t axiom, const Known *given, size_t count);
// Draws what follows from the axioms that do not depend on the rules.
bool branch_settle(Branch *branch);

// A fact for a comparison that the branch's order shows. The branch must have a log.
Fact branch_explain(Branch *branch, Atom comparison);
