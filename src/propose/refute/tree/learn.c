// One step of completion. The two sides of a counterexample are different trees, so the greater is
// a pair that should not be one. The new rule sends it to the other, under those facts of the
// instance that lie below it.
#include "propose/refute/tree/learn.h"

#include "propose/refute/tree/match.h"

enum {
  MOST_RULE_VARIABLES = 24
};

typedef struct {
  Arena *arena;
  Learning learning;
  const Branch *instance;
  Branch shapes; // the instance's shapes alone, and so the order that holds whatever its leaves are
  const Node *shape_of[ATOM_VARIABLES];
  uint64_t subtrees[ATOM_VARIABLES]; // with the tree itself
  uint8_t zero;                      // or NO_VARIABLE
  bool has_name;

  // What the rule must do.
  const Node *redex;
  uint8_t result;
  bool named;
  uint64_t foreign; // leaves that its conditions must not mention
  uint64_t visited; // nodes
  uint64_t kept;    // the nodes that become conditions
} Lesson;

static uint64_t subtrees_of(Lesson *lesson, uint8_t variable) {
  const Node *shape = lesson->shape_of[variable];
  if (!lesson->subtrees[variable])
    lesson->subtrees[variable] =
        variable_bit(variable) |
        (shape ? subtrees_of(lesson, shape->left) | subtrees_of(lesson, shape->right) : 0);
  return lesson->subtrees[variable];
}

static void study(Lesson *lesson, const Prover *prover, const TreeMagma *magma) {
  const Branch *instance = lesson->instance;
  branch_start(&lesson->shapes, &prover->theory, prover->budget, NULL, instance->variable_count);
  lesson->zero = instance->zero.atom.predicate ? instance->zero.atom.at[0] : NO_VARIABLE;
  if (lesson->zero != NO_VARIABLE)
    branch_add(&lesson->shapes, instance->zero);
  for (const Node *node = instance->nodes; node < instance->nodes + instance->node_count; node++) {
    if (node_is_shape(node)) {
      lesson->shape_of[node->value] = node;
      branch_add(&lesson->shapes, node_shape(node));
    }
  }
  branch_settle(&lesson->shapes);
  for (uint8_t variable = 0; variable < instance->variable_count; variable++)
    subtrees_of(lesson, variable);
  VEC_EACH (rule, magma->rules)
    lesson->has_name |= rule->named;
}

static bool is_pair(const Lesson *lesson, uint8_t variable) {
  return lesson->shape_of[variable] && lesson->shape_of[variable]->kind == NODE_PAIR;
}

// Neither side is below the other, so both become a new tree that depends only on what they share:
// zero, or the name of their least common subtree that holds all their common leaves.
static bool orient_by_new_tree(Lesson *lesson, uint8_t first, uint8_t second) {
  if (!is_pair(lesson, first) || !is_pair(lesson, second))
    return false;
  const uint64_t *subtrees = lesson->subtrees;
  bool swaps = __builtin_popcountll(subtrees[second]) < __builtin_popcountll(subtrees[first]);
  lesson->redex = lesson->shape_of[swaps ? second : first];
  uint64_t leaves = 0;
  for (uint8_t variable = 0; variable < lesson->instance->variable_count; variable++)
    if (!lesson->shape_of[variable] && variable != lesson->zero)
      leaves |= variable_bit(variable);
  uint64_t common = subtrees[first] & subtrees[second];
  lesson->foreign = leaves & ~subtrees[lesson->redex->value];

  if (!(common & leaves)) {
    if (lesson->zero != NO_VARIABLE || lesson->instance->variable_count == ATOM_VARIABLES)
      return false;
    lesson->result = lesson->zero = lesson->instance->variable_count;
    return true;
  }
  lesson->result = NO_VARIABLE;
  for (uint8_t variable = 0; variable < lesson->instance->variable_count; variable++)
    if (common >> variable & 1 && !(common & leaves & ~subtrees[variable]) &&
        (lesson->result == NO_VARIABLE || subtrees[lesson->result] >> variable & 1))
      lesson->result = variable;
  lesson->named = true;
  return lesson->result != NO_VARIABLE && !lesson->has_name;
}

static bool orient(Lesson *lesson) {
  uint8_t greater = lesson->instance->different.atom.at[0];
  uint8_t lesser = lesson->instance->different.atom.at[1];
  if (order_below(&lesson->shapes.order, greater, lesser)) {
    greater = lesser;
    lesser = lesson->instance->different.atom.at[0];
  }
  if (!order_below(&lesson->shapes.order, lesser, greater))
    return orient_by_new_tree(lesson, greater, lesser);
  const Node *shape = lesson->shape_of[lesser];
  lesson->redex = lesson->shape_of[greater];
  lesson->named = shape && shape->kind == NODE_NAME && !(lesson->subtrees[greater] >> lesser & 1);
  lesson->result = lesson->named ? shape->left : lesser;
  return is_pair(lesson, greater);
}

// Whether the rule's own comparisons put each product that it asks for below its own.
static bool is_well_founded(const TreeRule *rule) {
  Order stated = {};
  for (size_t i = 0; i < ATOM_VARIABLES; i++)
    stated.not_below[i] = variable_bit(i);
  VEC_EACH (atom, rule->conditions) {
    if (atom_compares(*atom))
      stated.not_below[atom->at[0]] |= variable_bit(atom->at[1]);
    if (atom->predicate == PREDICATE_BELOW)
      stated.above[atom->at[0]] |= variable_bit(atom->at[1]);
  }
  VEC_EACH (atom, rule->conditions)
    if ((atom->predicate == PREDICATE_PRODUCT || atom->predicate == PREDICATE_PAIR) &&
        !order_of_pairs(&stated, atom->at[0], atom->at[1], rule->left, rule->right))
      return false;
  return true;
}

static int selectivity(Atom atom, uint64_t bound) {
  enum {
    DETERMINED = 4
  };
  if (atom_compares(atom))
    return -1;
  size_t last = predicate_arity(atom.predicate) - 1;
  bool by_value = atom.predicate != PREDICATE_PRODUCT && bound >> atom.at[last] & 1;
  if (by_value || atom.predicate == PREDICATE_ZERO)
    return DETERMINED + __builtin_popcountll(atom_variables(atom) & bound);
  return __builtin_popcountll(atom_variables(atom) & bound);
}

void atoms_plan(Atoms atoms, uint64_t bound) {
  for (size_t next = 0; next < atoms.count; next++) {
    size_t best = next;
    for (size_t i = next + 1; i < atoms.count; i++)
      if (selectivity(atoms.items[i], bound) > selectivity(atoms.items[best], bound))
        best = i;
    Atom chosen = atoms.items[best];
    memmove(&atoms.items[next + 1], &atoms.items[next], (best - next) * sizeof chosen);
    atoms.items[next] = chosen;
    bound |= atom_variables(chosen);
  }
}

static void plan_rule(TreeRule *rule) {
  atoms_plan(rule->conditions, variable_bit(rule->left) | variable_bit(rule->right));
}

typedef struct {
  Lesson *lesson;
  TreeRule *rule;
} Widening;

// Keeps of the rule's conditions what holds in the instance, if that leaves a rule.
static bool widen_here(Match *match) {
  Lesson *lesson = ((Widening *)match->context)->lesson;
  TreeRule *rule = ((Widening *)match->context)->rule;
  if (match->binding.of[rule->result] != lesson->result)
    return false;
  TreeRule wider = *rule;
  wider.conditions = (Atoms){};
  bool changed = false;
  VEC_EACH (condition, rule->conditions) {
    Atom atom = *condition;
    Atom here = atom_renamed(atom, match->binding.of);
    if (atom.predicate == PREDICATE_PAIR &&
        branch_product(lesson->instance, here.at[0], here.at[1])->kind != NODE_PAIR) {
      if (!lesson->learning.loosens_pairs || atom.at[2] == rule->left || atom.at[2] == rule->right)
        return false;
      atom.predicate = PREDICATE_PRODUCT;
    } else if (atom_compares(atom) && !order_holds(&lesson->shapes.order, here)) {
      bool at_most = order_at_most(&lesson->shapes.order, here.at[0], here.at[1]);
      atom.predicate = at_most ? PREDICATE_AT_MOST : PREDICATE_NONE;
    }
    changed |= atom.predicate != condition->predicate;
    if (atom.predicate != PREDICATE_NONE)
      vec_push(lesson->arena, &wider.conditions, atom);
  }
  if (!changed || !is_well_founded(&wider))
    return false;
  *rule = wider;
  plan_rule(rule);
  return true;
}

static bool widen(Lesson *lesson, TreeRule *rule) {
  Atoms pattern = atoms_copy(lesson->arena, rule->conditions);
  VEC_EACH (atom, pattern)
    if (atom->predicate == PREDICATE_PAIR)
      atom->predicate = PREDICATE_PRODUCT;
  Match match;
  match_start(&match, lesson->instance, pattern, widen_here, &(Widening){lesson, rule});
  return rule->named == lesson->named && match_bind(&match, rule->left, lesson->redex->left) &&
         match_bind(&match, rule->right, lesson->redex->right) && match_run(&match);
}

// Keeps a product that lies below the redex. One that does not is replaced by its reasons.
static void gather(Lesson *lesson, Atom product) {
  const Branch *instance = lesson->instance;
  const Node *node = branch_product(instance, product.at[0], product.at[1]);
  uint64_t place = UINT64_C(1) << (node - instance->nodes);
  if (lesson->visited & place)
    return;
  lesson->visited |= place;
  if (order_of_pairs(&lesson->shapes.order, node->left, node->right, lesson->redex->left,
                     lesson->redex->right)) {
    if (!((lesson->subtrees[node->left] | lesson->subtrees[node->right]) & lesson->foreign))
      lesson->kept |= place;
  } else if (node->kind == NODE_RULED) {
    for (size_t i = 0; i < node->condition_count; i++)
      gather(lesson, instance->conditions[node->first_condition + i]);
  }
}

// A rule about zero or a name is no consequence of the law, so it keeps the redex's whole shape.
static void gather_shape(Lesson *lesson) {
  uint64_t within = lesson->subtrees[lesson->redex->left] | lesson->subtrees[lesson->redex->right];
  for (size_t i = 0; i < lesson->instance->node_count; i++) {
    const Node *node = &lesson->instance->nodes[i];
    if (node_is_shape(node) && within >> node->value & 1)
      lesson->kept |= UINT64_C(1) << i;
  }
}

// A product whose value nothing else mentions is no condition at all.
static void drop_dangling(Lesson *lesson) {
  const Node *nodes = lesson->instance->nodes;
  for (uint64_t before = 0; before != lesson->kept;) {
    before = lesson->kept;
    int uses[ATOM_VARIABLES] = {};
    uses[lesson->redex->left] = uses[lesson->redex->right] = uses[lesson->result] = 1;
    if (lesson->zero != NO_VARIABLE)
      uses[lesson->zero]++;
    for (size_t i = 0; i < BRANCH_NODES; i++) {
      if (before >> i & 1) {
        uses[nodes[i].left]++;
        uses[nodes[i].right]++;
        uses[nodes[i].value]++;
      }
    }
    for (size_t i = 0; i < BRANCH_NODES; i++)
      if (before >> i & 1 && uses[nodes[i].value] == 1)
        lesson->kept &= ~(UINT64_C(1) << i);
  }
}

static void add_comparisons(const Lesson *lesson, TreeRule *rule, uint64_t variables) {
  const Order *order = &lesson->shapes.order;
  for (uint8_t lower = 0; lower < lesson->instance->variable_count; lower++) {
    for (uint8_t upper = 0; upper < lesson->instance->variable_count; upper++) {
      bool to_argument = upper == rule->left || upper == rule->right;
      if (lower == upper || !(variables >> lower & variables >> upper & 1))
        continue;
      if (order_below(order, lower, upper) && (to_argument || lesson->learning.compares_all))
        vec_push(lesson->arena, &rule->conditions, ATOM(BELOW, lower, upper));
      else if (order_at_most(order, lower, upper) && to_argument)
        vec_push(lesson->arena, &rule->conditions, ATOM(AT_MOST, lower, upper));
    }
  }
}

// Numbers the variables from zero, in the order in which the rule mentions them.
static void renumber(TreeRule *rule) {
  Binding renaming = binding_empty();
  uint8_t count = 0;
  uint8_t *head[] = {&rule->left, &rule->right, &rule->result};
  for (size_t i = 0; i < COUNT_OF(head); i++) {
    if (renaming.of[*head[i]] == NO_VARIABLE)
      renaming.of[*head[i]] = count++;
    *head[i] = renaming.of[*head[i]];
  }
  VEC_EACH (atom, rule->conditions) {
    for (size_t i = 0; i < predicate_arity(atom->predicate); i++)
      if (renaming.of[atom->at[i]] == NO_VARIABLE)
        renaming.of[atom->at[i]] = count++;
    *atom = atom_renamed(*atom, renaming.of);
  }
}

static bool add_rule(Lesson *lesson, TreeMagma *magma) {
  TreeRule rule = {lesson->redex->left, lesson->redex->right, lesson->result, lesson->named, {}};
  for (size_t i = 0; i < lesson->instance->node_count; i++) {
    const Node *node = &lesson->instance->nodes[i];
    if (lesson->kept >> i & 1)
      vec_push(lesson->arena, &rule.conditions,
               (node_is_shape(node) ? node_shape(node) : node_product(node)).atom);
  }
  uint64_t variables =
      atoms_variables(rule.conditions) | variable_bit(rule.left) | variable_bit(rule.right);
  if (lesson->zero != NO_VARIABLE && (variables >> lesson->zero & 1 || rule.result == lesson->zero))
    vec_push(lesson->arena, &rule.conditions, ATOM(ZERO, lesson->zero));
  if (!(variables >> rule.result & 1) && rule.result != lesson->zero)
    return false;
  add_comparisons(lesson, &rule, variables);
  if (__builtin_popcountll(variables) > MOST_RULE_VARIABLES ||
      rule.conditions.count >= BRANCH_PREMISES || magma->rules.count == TREE_MOST_RULES)
    return false;
  plan_rule(&rule);
  renumber(&rule);
  vec_push(lesson->arena, &magma->rules, rule);
  return true;
}

bool tree_learn(Arena *arena, Prover *prover, Atoms products, Learning learning, TreeMagma *magma) {
  Lesson lesson = {.arena = arena, .learning = learning, .instance = &prover->counterexample};
  study(&lesson, prover, magma);
  if (!orient(&lesson))
    return false;
  VEC_EACH (rule, magma->rules)
    if (widen(&lesson, rule))
      return true;
  VEC_EACH (atom, products)
    if (atom->predicate == PREDICATE_PRODUCT)
      gather(&lesson, *atom);
  if (lesson.zero != NO_VARIABLE || lesson.has_name || lesson.named)
    gather_shape(&lesson);
  drop_dangling(&lesson);
  return add_rule(&lesson, magma);
}

void tree_interreduce(Arena *arena, Prover *prover, TreeMagma *magma) {
  for (size_t i = magma->rules.count; i-- > 0;) {
    size_t number = TREE_FIRST_RULE + i;
    Axiom *applies = &prover->theory.axioms.items[number];
    // The rule's redex as a pair, with a value that leaves room for other variables.
    Atoms redex = atoms_copy(arena, applies->premises);
    redex.items[0].at[2] = MOST_RULE_VARIABLES + 1;
    Branch branch;
    if (prover_start(prover, &branch, NULL, redex) && prover_tolerates(prover, &branch, number))
      continue;
    magma->rules.count--;
    prover->rule_count--;
    prover->theory.axioms.count--;
    size_t later = magma->rules.count - i;
    memmove(&magma->rules.items[i], &magma->rules.items[i + 1], later * sizeof(TreeRule));
    memmove(applies, applies + 1, later * sizeof *applies);
  }
}
