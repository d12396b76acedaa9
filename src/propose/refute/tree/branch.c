// Congruence closure and order, on products, pairs and names.
#include "propose/refute/tree/branch.h"

enum {
  ATOM_TICKS = 2,
  NODE_PAIRS_PER_TICK = 8,
};

static uint8_t new_variable(Branch *branch) {
  uint8_t variable = branch->variable_count++;
  branch->merged_into[variable] = variable;
  branch->order.above[variable] = 0;
  branch->order.not_below[variable] = variable_bit(variable);
  if (branch->zero.atom.predicate)
    order_add(&branch->order, branch->variable_count,
              ATOM(AT_MOST, branch->zero.atom.at[0], variable));
  return variable;
}

void branch_start(Branch *branch, const Axiomatics *theory, Budget *budget, InferenceLog *log,
                  size_t variable_count) {
  *branch = (Branch){.theory = theory, .budget = budget, .log = log};
  while (branch->variable_count < variable_count)
    new_variable(branch);
}

uint8_t branch_variable(const Branch *branch, uint8_t variable) {
  while (branch->merged_into[variable] != variable)
    variable = branch->merged_into[variable];
  return variable;
}

const Node *branch_product(const Branch *branch, uint8_t left, uint8_t right) {
  left = branch_variable(branch, left);
  right = branch_variable(branch, right);
  for (const Node *node = branch->nodes; node < branch->nodes + branch->node_count; node++)
    if (node->left == left && node->right == right && node->kind != NODE_NAME)
      return node;
  return NULL;
}

static Fact rewritten(Branch *branch, Fact fact, Fact equality) {
  return branch->log ? log_rewrite(branch->log, fact, equality) : 0;
}

// Brings a fact up to date with the variables that were merged.
static void refresh(Branch *branch, Known *known) {
  for (size_t i = 0; i < predicate_arity(known->atom.predicate); i++) {
    for (uint8_t *at = &known->atom.at[i]; branch->merged_into[*at] != *at;) {
      known->fact = rewritten(branch, known->fact, branch->merged_by[*at]);
      *at = branch->merged_into[*at];
    }
  }
}

static void replace_in_node(Branch *branch, Node *node, uint8_t old, uint8_t new, Fact equality) {
  if (node->left != old && node->right != old && node->value != old)
    return;
  node->left = node->left == old ? new : node->left;
  node->right = node->right == old ? new : node->right;
  node->value = node->value == old ? new : node->value;
  if (node->kind != NODE_NAME)
    node->product = rewritten(branch, node->product, equality);
  if (node_is_shape(node))
    node->shape = rewritten(branch, node->shape, equality);
}

static bool refute_equality(Branch *branch, Atom below, Fact equality) {
  Known loop = {ATOM(BELOW, below.at[0], below.at[0]), 0};
  if (branch->log)
    loop.fact = rewritten(branch, branch_explain(branch, below), equality);
  return branch_infer(branch, TREE_IRREFLEXIVE, &loop, 1);
}

static bool check_different(Branch *branch) {
  Atom different = branch->different.atom;
  return !different.predicate || different.at[0] != different.at[1] ||
         branch_infer(branch, TREE_DIFFERENT, &branch->different, 1);
}

static bool merge(Branch *branch, Known equality) {
  uint8_t kept = MIN(equality.atom.at[0], equality.atom.at[1]);
  uint8_t gone = MAX(equality.atom.at[0], equality.atom.at[1]);
  if (kept == gone)
    return true;
  if (order_below(&branch->order, kept, gone))
    return refute_equality(branch, ATOM(BELOW, kept, gone), equality.fact);
  if (order_below(&branch->order, gone, kept))
    return refute_equality(branch, ATOM(BELOW, gone, kept), equality.fact);

  order_add(&branch->order, branch->variable_count, ATOM(AT_MOST, kept, gone));
  order_add(&branch->order, branch->variable_count, ATOM(AT_MOST, gone, kept));
  branch->merged_into[gone] = kept;
  branch->merged_by[gone] = equality.fact;
  for (size_t i = 0; i < branch->node_count; i++)
    replace_in_node(branch, &branch->nodes[i], gone, kept, equality.fact);
  for (size_t i = 0; i < branch->comparison_count && branch->log; i++) {
    Known *comparison = &branch->comparisons[i];
    if (comparison->atom.at[0] == gone || comparison->atom.at[1] == gone)
      refresh(branch, comparison);
  }
  for (size_t i = 0; i < branch->leaf_count; i++)
    refresh(branch, &branch->leaves[i]);
  refresh(branch, &branch->zero);
  refresh(branch, &branch->measure);
  refresh(branch, &branch->different);
  branch->budget->ticks += branch->node_count;
  return check_different(branch);
}

static bool add_comparison(Branch *branch, Known known) {
  if (order_holds(&branch->order, known.atom))
    return true;
  Known opposite = {comparison_negated(known.atom), 0};
  if (order_holds(&branch->order, opposite.atom)) {
    if (branch->log)
      opposite.fact = branch_explain(branch, opposite.atom);
    bool strict = known.atom.predicate == PREDICATE_BELOW;
    Known premises[] = {strict ? known : opposite, strict ? opposite : known};
    return branch_infer(branch, TREE_CONTRARY, premises, 2);
  }
  if (branch->comparison_count == BRANCH_COMPARISONS) {
    branch->crowded = true;
    return true;
  }
  branch->comparisons[branch->comparison_count++] = known;
  order_add(&branch->order, branch->variable_count, known.atom);
  branch->budget->ticks += ATOM_TICKS;
  return true;
}

// The node with the same arguments and value, which is made if there is none. NULL without room.
static Node *node_for(Branch *branch, Node wanted) {
  for (Node *node = branch->nodes; node < branch->nodes + branch->node_count; node++)
    if (node->left == wanted.left && node->right == wanted.right && node->value == wanted.value &&
        (node->kind == NODE_NAME) == (wanted.kind == NODE_NAME))
      return node;
  if (branch->node_count == BRANCH_NODES) {
    branch->crowded = true;
    return NULL;
  }
  wanted.generation = branch->generation;
  branch->nodes[branch->node_count] = wanted;
  return &branch->nodes[branch->node_count++];
}

static Node *add_product(Branch *branch, Known known) {
  const uint8_t *at = known.atom.at;
  return node_for(branch,
                  (Node){.left = at[0], .right = at[1], .value = at[2], .product = known.fact});
}

static bool add_pair(Branch *branch, Known known) {
  if (!branch_infer(branch, TREE_PAIR_PARTS, &known, 1))
    return false;
  Node *node = add_product(branch, known); // finds what TREE_PAIR_PARTS added
  if (node && node->kind != NODE_PAIR) {
    node->kind = NODE_PAIR;
    node->shape = known.fact;
  }
  return true;
}

static bool add_name(Branch *branch, Known known) {
  const uint8_t *at = known.atom.at;
  node_for(branch, (Node){at[0], at[0], at[1], NODE_NAME, .shape = known.fact});
  return branch_infer(branch, TREE_NAME_PART, &known, 1);
}

// Zero comes before the comparisons, so that it cannot contradict them.
static bool add_zero(Branch *branch, Known known) {
  if (branch->zero.atom.predicate)
    return branch_infer(branch, TREE_ZERO_UNIQUE, (Known[]){branch->zero, known}, 2);
  branch->zero = known;
  for (uint8_t i = 0; i < branch->variable_count; i++)
    order_add(&branch->order, branch->variable_count, ATOM(AT_MOST, known.atom.at[0], i));
  return true;
}

bool branch_add(Branch *branch, Known known) {
  branch->budget->ticks += ATOM_TICKS;
  refresh(branch, &known);
  switch (known.atom.predicate) {
  case PREDICATE_EQUAL:
    return merge(branch, known);
  case PREDICATE_DIFFERENT:
    branch->different = known;
    return check_different(branch);
  case PREDICATE_PRODUCT:
    add_product(branch, known);
    return true;
  case PREDICATE_PAIR:
    return add_pair(branch, known);
  case PREDICATE_NAME:
    return add_name(branch, known);
  case PREDICATE_ZERO:
    return add_zero(branch, known);
  case PREDICATE_LEAF:
    branch->leaves[branch->leaf_count++] = known;
    return true;
  case PREDICATE_MEASURE:
    branch->measure = known;
    return true;
  default:
    return add_comparison(branch, known);
  }
}

bool branch_assume(Branch *branch, Atoms atoms, Binding *binding, Inference inference) {
  for (size_t place = 0; place < atoms.count; place++) {
    Atom atom = atoms.items[place];
    for (size_t i = 0; i < predicate_arity(atom.predicate); i++) {
      uint8_t *bound = &binding->of[atom.at[i]];
      if (*bound == NO_VARIABLE && branch->variable_count == ATOM_VARIABLES) {
        branch->crowded = true;
        return true;
      }
      if (*bound == NO_VARIABLE)
        *bound = new_variable(branch);
      atom.at[i] = *bound;
    }
    if (!branch_add(branch, (Known){atom, fact_of(inference, place)}))
      return false;
  }
  return true;
}

bool branch_infer(Branch *branch, size_t axiom, const Known *given, size_t count) {
  const Axiom *used = &branch->theory->axioms.items[axiom];
  Binding binding = binding_empty();
  Fact premises[BRANCH_PREMISES];
  for (size_t i = 0; i < count; i++) {
    premises[i] = given[i].fact;
    for (size_t place = 0; place < predicate_arity(given[i].atom.predicate); place++)
      binding.of[used->premises.items[i].at[place]] = given[i].atom.at[place];
  }
  Atoms conclusions = used->cases.count ? used->cases.items[0] : (Atoms){};
  Inference inference = 0;
  if (branch->log) {
    for (size_t i = count; i < used->premises.count; i++)
      premises[i] = branch_explain(branch, atom_renamed(used->premises.items[i], binding.of));
    inference = log_step(branch->log, axiom, premises, used->premises.count, conclusions.count);
  }
  branch->refutation = inference;
  return used->cases.count && branch_assume(branch, conclusions, &binding, inference);
}

static bool infer_from_two(Branch *branch, TreeAxiom axiom, Known first, Known second) {
  return branch_infer(branch, axiom, (Known[]){first, second}, 2);
}

// Removes a node that says what an earlier one does.
static void absorb(Branch *branch, Node *kept, Node *gone) {
  if (gone->kind > kept->kind) {
    gone->generation = kept->generation;
    *kept = *gone;
  }
  branch->node_count--;
  memmove(gone, gone + 1, (size_t)(branch->nodes + branch->node_count - gone) * sizeof *gone);
}

// For two nodes that share their arguments, or are shapes that share their value.
static bool reconcile(Branch *branch, Node *first, Node *second) {
  bool is_name = first->kind == NODE_NAME;
  if (is_name != (second->kind == NODE_NAME))
    return infer_from_two(branch, TREE_NAME_IS_NO_PAIR, node_shape(is_name ? first : second),
                          node_shape(is_name ? second : first));
  if (first->left != second->left || first->right != second->right)
    return infer_from_two(branch, is_name ? TREE_NAME_INJECTIVE : TREE_PAIR_INJECTIVE,
                          node_shape(first), node_shape(second));
  if (first->value == second->value) {
    absorb(branch, first, second);
    return true;
  }
  if (is_name)
    return infer_from_two(branch, TREE_NAME_UNIQUE, node_shape(first), node_shape(second));
  return infer_from_two(branch, TREE_PRODUCT_UNIQUE, node_product(first), node_product(second));
}

static bool overlap(const Node *a, const Node *b) {
  return (a->left == b->left && a->right == b->right &&
          (a->kind == NODE_NAME) == (b->kind == NODE_NAME)) ||
         (a->value == b->value && node_is_shape(a) && node_is_shape(b));
}

static bool close_congruence(Branch *branch) {
  for (bool changed = true; changed;) {
    changed = false;
    branch->budget->ticks += branch->node_count * branch->node_count / NODE_PAIRS_PER_TICK;
    for (size_t later = 1; later < branch->node_count; later++) {
      for (size_t earlier = 0; earlier < later && later < branch->node_count; earlier++) {
        if (!overlap(&branch->nodes[earlier], &branch->nodes[later]))
          continue;
        if (!reconcile(branch, &branch->nodes[earlier], &branch->nodes[later]))
          return false;
        changed = true;
      }
    }
  }
  return true;
}

// The axiom by which one shape lies below the other, or 0.
static TreeAxiom order_of_shapes(const Order *order, const Node *lower, const Node *upper) {
  if (upper->kind == NODE_NAME) {
    if (!order_below(order, lower->left, upper->left) ||
        !order_below(order, lower->right, upper->left))
      return 0;
    return lower->kind == NODE_NAME ? TREE_NAME_BEFORE_NAME : TREE_PAIR_BEFORE_NAME;
  }
  if (lower->kind == NODE_PAIR)
    return order_of_pairs(order, lower->left, lower->right, upper->left, upper->right);
  if (order_at_most(order, lower->left, upper->left))
    return TREE_NAME_BEFORE_LEFT;
  return order_at_most(order, lower->left, upper->right) ? TREE_NAME_BEFORE_RIGHT : 0;
}

static bool order_shapes(Branch *branch) {
  const Node *shapes[BRANCH_NODES];
  size_t count = 0;
  for (size_t i = 0; i < branch->node_count; i++)
    if (node_is_shape(&branch->nodes[i]))
      shapes[count++] = &branch->nodes[i];
  for (size_t before = SIZE_MAX; before != branch->comparison_count;) {
    before = branch->comparison_count;
    branch->budget->ticks += 2 * count * count / NODE_PAIRS_PER_TICK;
    for (size_t i = 0; i < count; i++) {
      for (size_t j = 0; j < count; j++) {
        if (i == j || order_below(&branch->order, shapes[i]->value, shapes[j]->value))
          continue;
        TreeAxiom axiom = order_of_shapes(&branch->order, shapes[i], shapes[j]);
        if (axiom && !infer_from_two(branch, axiom, node_shape(shapes[i]), node_shape(shapes[j])))
          return false;
      }
    }
  }
  return true;
}

static bool order_leaf(Branch *branch, Known leaf) {
  Known zero = branch->zero;
  if (zero.atom.predicate && !order_below(&branch->order, zero.atom.at[0], leaf.atom.at[0]) &&
      !infer_from_two(branch, TREE_ZERO_BEFORE_LEAF, zero, leaf))
    return false;
  for (const Node *node = branch->nodes; node < branch->nodes + branch->node_count; node++) {
    TreeAxiom axiom = node->kind == NODE_NAME ? TREE_LEAF_BEFORE_NAME : TREE_LEAF_BEFORE_PAIR;
    if (node_is_shape(node) && !order_below(&branch->order, leaf.atom.at[0], node->value) &&
        !infer_from_two(branch, axiom, leaf, node_shape(node)))
      return false;
  }
  return true;
}

bool branch_settle(Branch *branch) {
  if (!close_congruence(branch))
    return false;
  for (size_t i = branch->leaf_count; i-- > 0;)
    if (!order_leaf(branch, branch->leaves[i]))
      return false;
  return order_shapes(branch);
}
