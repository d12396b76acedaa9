// What a tree magma's certificate may assume, and what it must show.
#include "language/certificate/tree.h"

#include <string.h>

// The variables of the table.
enum {
  A,
  B,
  C,
  P,
  Q,
  R
};

enum {
  ROW_PREMISES = 5,
  ROW_CASES = 2,
  ROW_CONCLUSIONS = 3
};

typedef struct {
  const char *name;
  Atom premises[ROW_PREMISES];
  Atom cases[ROW_CASES][ROW_CONCLUSIONS];
} Row;

// clang-format off
#define EQUAL(a, b) {PREDICATE_EQUAL, {a, b}}
#define DIFFERENT(a, b) {PREDICATE_DIFFERENT, {a, b}}
#define PRODUCT(a, b, c) {PREDICATE_PRODUCT, {a, b, c}}
#define PAIR(a, b, c) {PREDICATE_PAIR, {a, b, c}}
#define NAME(a, b) {PREDICATE_NAME, {a, b}}
#define ZERO(a) {PREDICATE_ZERO, {a}}
#define LEAF(a) {PREDICATE_LEAF, {a}}
#define BELOW(a, b) {PREDICATE_BELOW, {a, b}}
#define AT_MOST(a, b) {PREDICATE_AT_MOST, {a, b}}
#define NOTHING {{PREDICATE_NONE, {}}}
#define PAIR_BEFORE_PAIR(name, ...) {name, {PAIR(P, Q, R), PAIR(A, B, C), __VA_ARGS__}, {{BELOW(R, C)}}}

// A step can speak of an element only through a fact. The axioms named `elements` give a ≤ a.
static const Row rows[TREE_CASES] = {
  [TREE_DIFFERENT] = {"different", {DIFFERENT(A, A)}, {NOTHING}},
  [TREE_IRREFLEXIVE] = {"irreflexive", {BELOW(A, A)}, {NOTHING}},
  [TREE_CONTRARY] = {"contrary", {BELOW(A, B), AT_MOST(B, A)}, {NOTHING}},
  [TREE_WEAKEN] = {"weaken", {BELOW(A, B)}, {{AT_MOST(A, B)}}},
  [TREE_TOTAL] = {"total", {AT_MOST(A, A), AT_MOST(B, B)}, {{BELOW(A, B)}, {AT_MOST(B, A)}}},
  [TREE_BELOW_BELOW] = {"lt_lt", {BELOW(A, B), BELOW(B, C)}, {{BELOW(A, C)}}},
  [TREE_BELOW_AT_MOST] = {"lt_le", {BELOW(A, B), AT_MOST(B, C)}, {{BELOW(A, C)}}},
  [TREE_AT_MOST_BELOW] = {"le_lt", {AT_MOST(A, B), BELOW(B, C)}, {{BELOW(A, C)}}},
  [TREE_AT_MOST_AT_MOST] = {"le_le", {AT_MOST(A, B), AT_MOST(B, C)}, {{AT_MOST(A, C)}}},
  [TREE_PRODUCT_ELEMENTS] =
    {"product_elements", {PRODUCT(A, B, C)}, {{AT_MOST(A, A), AT_MOST(B, B), AT_MOST(C, C)}}},
  [TREE_NAME_ELEMENTS] = {"name_elements", {NAME(A, B)}, {{AT_MOST(A, A), AT_MOST(B, B)}}},
  [TREE_DIFFERENT_ELEMENTS] =
    {"different_elements", {DIFFERENT(A, B)}, {{AT_MOST(A, A), AT_MOST(B, B)}}},
  [TREE_ZERO_ELEMENT] = {"zero_element", {ZERO(A)}, {{AT_MOST(A, A)}}},
  [TREE_LEAF_ELEMENT] = {"leaf_element", {LEAF(A)}, {{AT_MOST(A, A)}}},
  [TREE_PRODUCT_UNIQUE] = {"unique", {PRODUCT(A, B, C), PRODUCT(A, B, R)}, {{EQUAL(C, R)}}},
  [TREE_PAIR_PARTS] = {"parts", {PAIR(A, B, C)}, {{PRODUCT(A, B, C), BELOW(A, C), BELOW(B, C)}}},
  [TREE_PAIR_INJECTIVE] =
    {"injective", {PAIR(A, B, C), PAIR(P, Q, C)}, {{EQUAL(A, P), EQUAL(B, Q)}}},
  [TREE_NAME_UNIQUE] = {"name_unique", {NAME(A, C), NAME(A, R)}, {{EQUAL(C, R)}}},
  [TREE_NAME_PART] = {"name_part", {NAME(A, C)}, {{BELOW(A, C)}}},
  [TREE_NAME_INJECTIVE] = {"name_injective", {NAME(A, C), NAME(P, C)}, {{EQUAL(A, P)}}},
  [TREE_NAME_IS_NO_PAIR] = {"name_is_no_pair", {NAME(P, C), PAIR(A, B, C)}, {NOTHING}},
  [TREE_ZERO_EXISTS] = {"zero_exists", NOTHING, {{ZERO(A)}}},
  [TREE_ZERO_UNIQUE] = {"zero_unique", {ZERO(A), ZERO(B)}, {{EQUAL(A, B)}}},
  [TREE_ZERO_LEAST] = {"zero_least", {ZERO(A), AT_MOST(B, B)}, {{AT_MOST(A, B)}}},
  [TREE_ZERO_BEFORE_LEAF] = {"zero_leaf", {ZERO(R), LEAF(C)}, {{BELOW(R, C)}}},
  [TREE_LEAF_BEFORE_PAIR] = {"leaf_pair", {LEAF(R), PAIR(A, B, C)}, {{BELOW(R, C)}}},
  [TREE_LEAF_BEFORE_NAME] = {"leaf_name", {LEAF(R), NAME(A, C)}, {{BELOW(R, C)}}},
  [TREE_NAME_BEFORE_NAME] = {"name_name", {NAME(P, R), NAME(A, C), BELOW(P, A)}, {{BELOW(R, C)}}},
  [TREE_NAME_BEFORE_LEFT] =
    {"name_left", {NAME(P, R), PAIR(A, B, C), AT_MOST(P, A)}, {{BELOW(R, C)}}},
  [TREE_NAME_BEFORE_RIGHT] =
    {"name_right", {NAME(P, R), PAIR(A, B, C), AT_MOST(P, B)}, {{BELOW(R, C)}}},
  [TREE_PAIR_BEFORE_NAME] =
    {"pair_name", {PAIR(P, Q, R), NAME(A, C), BELOW(P, A), BELOW(Q, A)}, {{BELOW(R, C)}}},
  [TREE_PAIR_BEFORE_PAIR] =
    PAIR_BEFORE_PAIR("before1", BELOW(P, A), BELOW(Q, A)),
    PAIR_BEFORE_PAIR("before2", BELOW(P, B), BELOW(Q, B)),
    PAIR_BEFORE_PAIR("before3", BELOW(P, A), BELOW(Q, B)),
    PAIR_BEFORE_PAIR("before4", BELOW(P, B), BELOW(Q, A)),
    PAIR_BEFORE_PAIR("before5", AT_MOST(P, A), BELOW(Q, B)),
    PAIR_BEFORE_PAIR("before6", BELOW(P, A), AT_MOST(Q, B)),
    PAIR_BEFORE_PAIR("before7", AT_MOST(P, B), BELOW(Q, A)),
    PAIR_BEFORE_PAIR("before8", BELOW(P, B), AT_MOST(Q, A)),
    PAIR_BEFORE_PAIR("before9", AT_MOST(P, B), AT_MOST(Q, A), BELOW(P, A)),
};
// clang-format on

static void add_case(Arena *arena, Axiom *axiom, Atom atom) {
  vec_push(arena, &axiom->cases, atoms_of_row(arena, &atom, 1));
}

static Axiom axiom_of_row(Arena *arena, const Row *row) {
  Axiom axiom = {.name = row->name, .premises = atoms_of_row(arena, row->premises, ROW_PREMISES)};
  for (size_t i = 0; i < ROW_CASES && row->cases[i][0].predicate != PREDICATE_NONE; i++)
    vec_push(arena, &axiom.cases, atoms_of_row(arena, row->cases[i], ROW_CONCLUSIONS));
  return axiom;
}

static uint64_t rule_variables(const TreeRule *rule) {
  return atoms_variables(rule->conditions) | variable_bit(rule->left) | variable_bit(rule->right) |
         variable_bit(rule->result);
}

// Whether these variables leave room for the three that an axiom may add.
static bool leaves_room(uint64_t variables) {
  return variables < variable_bit(ATOM_VARIABLES - ATOM_PLACES);
}

enum {
  SPARE = ATOM_VARIABLES - 1, // a variable of no rule or lemma
  UNNAMED = UINT8_MAX,
};

// That A ◇ B = C by this rule. The conditions come first, and then what ties them to A, B and C.
static Atoms rule_case(Arena *arena, const TreeRule *rule) {
  uint8_t renaming[ATOM_VARIABLES];
  memset(renaming, UNNAMED, sizeof renaming);
  renaming[rule->left] = A;
  if (renaming[rule->right] == UNNAMED)
    renaming[rule->right] = B;
  if (renaming[rule->result] == UNNAMED && !rule->named)
    renaming[rule->result] = C;
  uint8_t next = C + 1;
  uint64_t variables = rule_variables(rule);
  for (size_t i = 0; i < ATOM_VARIABLES; i++)
    if (variables & variable_bit(i) && renaming[i] == UNNAMED)
      renaming[i] = next++;

  Atoms atoms = {};
  VEC_EACH (condition, rule->conditions)
    vec_push(arena, &atoms, atom_renamed(*condition, renaming));
  if (renaming[rule->right] != B)
    vec_push(arena, &atoms, ATOM(EQUAL, B, A));
  if (rule->named)
    vec_push(arena, &atoms, ATOM(NAME, renaming[rule->result], C));
  else if (renaming[rule->result] != C)
    vec_push(arena, &atoms, ATOM(EQUAL, C, renaming[rule->result]));
  return atoms;
}

static const char *numbered(Arena *arena, const char *word, size_t number) {
  return text_format(arena, "%s%zu", word, number).data;
}

static bool add_rules(Arena *arena, const TreeMagma *magma, Axiomatics *theory) {
  Axiom cases = {.name = "split"};
  vec_push(arena, &cases.premises, ATOM(PRODUCT, A, B, C));
  add_case(arena, &cases, ATOM(PAIR, A, B, C));
  VEC_EACH (rule, magma->rules) {
    if (!leaves_room(rule_variables(rule)))
      return false;
    vec_push(arena, &cases.cases, rule_case(arena, rule));
  }
  vec_push(arena, &theory->axioms, cases);

  VEC_EACH (rule, magma->rules) {
    Axiom applies = {.name = numbered(arena, "applies", rule - magma->rules.items)};
    vec_push(arena, &applies.premises, ATOM(PAIR, rule->left, rule->right, SPARE));
    VEC_EACH (condition, rule->conditions)
      vec_push(arena, &applies.premises, *condition);
    vec_push(arena, &theory->axioms, applies);
  }
  return true;
}

bool tree_theory_add_lemma(Arena *arena, const TreeLemma *lemma, Axiomatics *theory) {
  uint64_t variables = atoms_variables(lemma->premises);
  if (!leaves_room(variables) ||
      (variable_bit(lemma->left) | variable_bit(lemma->right) | variable_bit(lemma->measure)) &
          ~variables)
    return false;
  Axiom axiom = {.name = numbered(arena, "lemma", theory->obligations.count),
                 .premises = lemma->premises};
  Obligation obligation = {atoms_copy(arena, lemma->premises), theory->axioms.count, NULL};
  vec_push(arena, &obligation.assumptions, ATOM(MEASURE, lemma->measure));
  if (lemma->left != lemma->right) {
    add_case(arena, &axiom, ATOM(EQUAL, lemma->left, lemma->right));
    vec_push(arena, &obligation.assumptions, ATOM(DIFFERENT, lemma->left, lemma->right));
  }

  Axiom *induction = NEW(arena, Axiom);
  *induction = (Axiom){.name = "induction", .cases = axiom.cases};
  vec_push(arena, &induction->premises, ATOM(MEASURE, SPARE));
  VEC_EACH (premise, lemma->premises)
    vec_push(arena, &induction->premises, *premise);
  vec_push(arena, &induction->premises, ATOM(BELOW, lemma->measure, SPARE));
  obligation.induction = induction;

  vec_push(arena, &theory->obligations, obligation);
  vec_push(arena, &theory->axioms, axiom);
  return true;
}

static bool add_law(Arena *arena, const Law *law, bool is_goal, bool mirrored, Axiomatics *theory) {
  FlatEquation flat;
  if (!equation_flatten(arena, law, mirrored, &flat) ||
      (is_goal && law->variable_count > TREE_LEAVES))
    return false;
  Atoms assumptions = flat.products;
  for (uint8_t i = 0; is_goal && i < law->variable_count; i++) {
    vec_push(arena, &assumptions, ATOM(LEAF, i));
    if (i > 0)
      vec_push(arena, &assumptions, ATOM(BELOW, (uint8_t)(i - 1), i));
  }
  vec_push(arena, &assumptions,
           is_goal ? ATOM(EQUAL, flat.left, flat.right) : ATOM(DIFFERENT, flat.left, flat.right));
  vec_push(arena, &theory->obligations, (Obligation){assumptions, theory->axioms.count, NULL});
  return true;
}

bool tree_theory(Arena *arena, const TreeMagma *magma, const Claim *claim, Axiomatics *theory) {
  *theory = (Axiomatics){};
  for (size_t i = 0; i < COUNT_OF(rows); i++)
    vec_push(arena, &theory->axioms, axiom_of_row(arena, &rows[i]));
  bool fits = claim_is_magma(claim) && add_rules(arena, magma, theory);
  for (size_t i = 0; fits && i < magma->lemmas.count; i++)
    fits = tree_theory_add_lemma(arena, &magma->lemmas.items[i], theory);
  for (size_t i = 0; fits && i < claim->hypothesis_count; i++)
    fits = add_law(arena, &claim->hypotheses[i], false, magma->mirrored, theory);
  for (size_t i = 0; fits && i < claim->goal_count; i++)
    fits = add_law(arena, &claim->goals[i], true, magma->mirrored, theory);
  return fits;
}
