// Matching by backtracking, in the order of the pattern.
#include "propose/refute/tree/match.h"

enum {
  NODES_PER_TICK = 6
};

void match_start(Match *match, const Branch *branch, Atoms pattern, bool (*accept)(Match *match),
                 void *context) {
  match->branch = branch;
  match->pattern = pattern;
  match->accept = accept;
  match->context = context;
  match->binding = binding_empty();
  match->found_count = 0;
}

bool match_bind(Match *match, uint8_t variable, uint8_t value) {
  uint8_t *bound = &match->binding.of[variable];
  if (*bound == NO_VARIABLE)
    *bound = value;
  return *bound == value;
}

static bool try_fact(Match *match, Atom wanted, Known known) {
  uint8_t *bound = match->binding.of;
  uint8_t saved[ATOM_PLACES] = {bound[wanted.at[0]], bound[wanted.at[1]], bound[wanted.at[2]]};
  bool fits = true;
  for (size_t i = 0; fits && i < predicate_arity(wanted.predicate); i++)
    fits = match_bind(match, wanted.at[i], known.atom.at[i]);
  if (fits) {
    match->found[match->found_count++] = known;
    if (match_run(match))
      return true;
    match->found_count--;
  }
  for (size_t i = 0; i < ATOM_PLACES; i++)
    bound[wanted.at[i]] = saved[i];
  return false;
}

static bool may_be(uint8_t bound, uint8_t variable) {
  return bound == variable || bound == NO_VARIABLE;
}

static bool try_nodes(Match *match, Atom wanted) {
  const Branch *branch = match->branch;
  bool is_name = wanted.predicate == PREDICATE_NAME;
  bool is_product = wanted.predicate == PREDICATE_PRODUCT;
  uint8_t left = match->binding.of[wanted.at[0]];
  uint8_t right = is_name ? left : match->binding.of[wanted.at[1]];
  uint8_t value = match->binding.of[wanted.at[is_name ? 1 : 2]];
  NodeKind least = is_product ? NODE_OPEN : is_name ? NODE_NAME : NODE_PAIR;
  NodeKind most = is_name ? NODE_NAME : NODE_PAIR;
  branch->budget->ticks += 2 + branch->node_count / NODES_PER_TICK;
  for (const Node *node = branch->nodes; node < branch->nodes + branch->node_count; node++)
    if (may_be(value, node->value) && may_be(left, node->left) && may_be(right, node->right) &&
        node->kind >= least && node->kind <= most &&
        try_fact(match, wanted, is_product ? node_product(node) : node_shape(node)))
      return true;
  return false;
}

bool match_run(Match *match) {
  if (match->found_count == match->pattern.count ||
      atom_compares(match->pattern.items[match->found_count]))
    return match->accept(match);
  Atom wanted = match->pattern.items[match->found_count];
  if (wanted.predicate != PREDICATE_ZERO && wanted.predicate != PREDICATE_MEASURE)
    return try_nodes(match, wanted);
  Known known = wanted.predicate == PREDICATE_ZERO ? match->branch->zero : match->branch->measure;
  return known.atom.predicate && try_fact(match, wanted, known);
}

size_t match_undecided(const Match *match, Atom *first) {
  const Order *order = &match->branch->order;
  size_t undecided = 0;
  for (size_t i = match->found_count; i < match->pattern.count; i++) {
    Atom comparison = atom_renamed(match->pattern.items[i], match->binding.of);
    if (order_holds(order, comparison_negated(comparison)))
      return SIZE_MAX;
    if (!order_holds(order, comparison) && undecided++ == 0)
      *first = comparison;
  }
  return undecided;
}
