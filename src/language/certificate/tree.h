// Tree magmas: the product of two trees is their pair, except where a rule applies.
//
// Trees are coded as natural numbers, which orders them:
//
//   zero     0
//   leaves   1 to 15
//   ⟨a, b⟩   16(m² + 2n + s + 2), with m = max(a, b), n = min(a, b), and s = 1 if a > b, else 0
//   name(w)  16(w² + 1) + 1
//
// A rule's conditions may ask for products, as long as their pairs lie below the pair that the rule
// replaces. So the operation is defined by recursion. Where several rules apply, any may win.
//
// The relations mean:
//
//   product(a, b, c)  a ◇ b = c
//   pair(a, b, c)     c = ⟨a, b⟩, and no rule applies to a and b
//   name(w, c)        c = name(w)
//   zero(a), leaf(a), below(a, b), at-most(a, b)
//   measure(a)        a is the number on which the present lemma's induction runs
#pragma once

#include "language/certificate/certificate.h"
#include "language/certificate/derivation.h"

enum {
  TREE_LEAVES = 15,
  TREE_MOST_RULES = 48,
  TREE_MOST_LEMMAS = 64,
  // What the conditions of a rule and the premises of a lemma may use.
  TREE_CONDITIONS = 1 << PREDICATE_PRODUCT | 1 << PREDICATE_PAIR | 1 << PREDICATE_NAME |
                    1 << PREDICATE_ZERO | 1 << PREDICATE_BELOW | 1 << PREDICATE_AT_MOST,
};

// left ◇ right = result, or name(result) if `named`, where the conditions hold.
typedef struct {
  uint8_t left;
  uint8_t right;
  uint8_t result;
  bool named;
  Atoms conditions;
} TreeRule;

// The premises make `left` and `right` equal. If those are one variable, the premises are instead
// contradictory. Its derivation may use the lemma where `measure` is smaller.
typedef struct {
  Atoms premises;
  uint8_t left;
  uint8_t right;
  uint8_t measure;
} TreeLemma;

typedef struct {
  bool mirrored; // the claim's x ◇ y is the rules' y ◇ x
  VEC(TreeRule) rules;
  VEC(TreeLemma) lemmas;
  // For each lemma, that it holds; then for each hypothesis, that it holds; then for each goal,
  // that it fails when its variables are the leaves 1, 2, 3 and so on.
  const Derivation *derivations;
} TreeMagma;

extern const CertificateKind tree_kind;

// The numbers of the axioms that every tree magma has. After TREE_CASES come one axiom for each
// rule, that it does not apply to a pair, and then the lemmas.
typedef enum {
  TREE_DIFFERENT,
  TREE_IRREFLEXIVE,
  TREE_CONTRARY,
  TREE_WEAKEN,
  TREE_TOTAL,
  TREE_BELOW_BELOW,
  TREE_BELOW_AT_MOST,
  TREE_AT_MOST_BELOW,
  TREE_AT_MOST_AT_MOST,
  TREE_PRODUCT_ELEMENTS,
  TREE_NAME_ELEMENTS,
  TREE_DIFFERENT_ELEMENTS,
  TREE_ZERO_ELEMENT,
  TREE_LEAF_ELEMENT,
  TREE_PRODUCT_UNIQUE,
  TREE_PAIR_PARTS,
  TREE_PAIR_INJECTIVE,
  TREE_NAME_UNIQUE,
  TREE_NAME_PART,
  TREE_NAME_INJECTIVE,
  TREE_NAME_IS_NO_PAIR,
  TREE_ZERO_EXISTS,
  TREE_ZERO_UNIQUE,
  TREE_ZERO_LEAST,
  TREE_ZERO_BEFORE_LEAF,
  TREE_LEAF_BEFORE_PAIR,
  TREE_LEAF_BEFORE_NAME,
  TREE_NAME_BEFORE_NAME,
  TREE_NAME_BEFORE_LEFT,
  TREE_NAME_BEFORE_RIGHT,
  TREE_PAIR_BEFORE_NAME,
  // The ways for one pair to lie below another. The premises are the two pairs, then comparisons.
  TREE_PAIR_BEFORE_PAIR,
  TREE_CASES = TREE_PAIR_BEFORE_PAIR + 9, // a product is a pair, or comes from one of the rules
  TREE_FIRST_RULE,
} TreeAxiom;

// The axioms of the magma, and an obligation for each of its derivations. They hold only if every
// rule asks for lower products alone, which the caller must see to. False if the claim is not about
// magmas, or a law or a rule has too many variables.
bool tree_theory(Arena *arena, const TreeMagma *magma, const Claim *claim, Axiomatics *theory);
// Adds the obligation of one more lemma, and the lemma as an axiom. False if it does not fit.
bool tree_theory_add_lemma(Arena *arena, const TreeLemma *lemma, Axiomatics *theory);
