// What completion knows: facts, the rules that they give, and how each came about.
#pragma once

#include "propose/prove/order.h"

typedef struct Fact Fact;

// A fact read in one direction. Its variables are numbered by first occurrence.
typedef struct Rule {
  const Cell *left, *right; // consecutive, and followed by the sides of the fact's premises
  Fact *fact;
  uint32_t id;
  uint16_t variable_count;
  bool reversed;
  bool in_use;             // this direction rewrites and overlaps while its fact does
  Dominance dominance;     // of the left side over the right; with none, each instance is compared
  struct Rule *next_alike; // the next rule with the same left side in its index
} Rule;

// One rewrite in a sequence of terms, at a cell's offset from the start of the sequence.
typedef struct {
  const Rule *rule;
  uint32_t offset;
} Rewrite;

typedef enum {
  ORIGIN_HYPOTHESIS,
  ORIGIN_ASSUMPTION, // a premise of the goal
  ORIGIN_DEFINITION, // of a new symbol
  ORIGIN_INFERENCE,
  ORIGIN_INVERSION, // an inverse on one side is an inverse on the other, in a finite carrier
} OriginKind;

// An inference takes an instance of its parent, rewrites it, and drops the premises that have
// become trivial. Substitutions are not kept: proof extraction finds them again by matching.
// The instance of an inversion is the parent's two sides, then the outer and the inner map.
typedef struct {
  OriginKind kind;
  uint32_t index; // of the hypothesis or assumption
  const Rule *parent;
  const Cell *instance;
  const Rewrite *rewrites;
  uint32_t rewrite_count;
} Origin;

typedef enum {
  FACT_INACTIVE,  // kept for proofs alone
  FACT_REWRITING, // redundant, so it rewrites but forms no critical pairs
  FACT_ACTIVE,
} FactState;

// An equation, or a Horn clause of equations.
struct Fact {
  Rule forward, backward; // `backward.left` is NULL until that direction is needed
  Origin origin;
  uint32_t id;
  uint16_t premise_count;
  uint16_t depth; // the longest line of inferences behind it
  FactState state;
};

static inline size_t term_count_with(size_t premise_count) {
  return 2 * (premise_count + 1);
}

// The left side of a clause's first premise, the only one that inferences touch.
static inline const Cell *selected_premise(const Rule *rule) {
  return flat_next(rule->right);
}
