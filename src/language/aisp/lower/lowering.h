// The state of lowering one document. Private to this folder.
#pragma once

#include "language/aisp/lower/theory.h"
#include "support/base/budget.h"

typedef struct Local Local;
struct Local {
  Text name;
  const Expr *value;
  const Local *outer;
};

typedef struct {
  const AispNode *value;
  const AispNode *head; // the call `f(x,y)` that is defined, or NULL
  bool is_ambiguous;    // it is defined twice, in different ways
  bool is_unfolding, is_recursive, is_used;
} Definition;

struct AispLowering {
  Arena *arena;
  AispTheory *theory;
  const Map *variables;
  Map definitions; // names to Definitions
  Map types;       // declared names to their AispNodes
  Map atoms;       // the members of enumerations
  Map sorts;       // types that nothing defines
  Budget budget;
  size_t depth, fresh_count;
  const AispNode *stuck;      // the first part of the statement at hand that does not lower
  const AispNode *misindexed; // an index past the end of a Vec
};

// Each gives NULL, and sets `stuck`, if the node does not lower.
const Expr *lower_value(AispLowering *lowering, const AispNode *node, const Local *locals);
const Expr *lower_membership(AispLowering *lowering, const AispNode *type, const Expr *value,
                             const Local *locals);
const Expr *lower_binder(AispLowering *lowering, const AispNode *binder, const Local *locals);
const Expr *lower_comprehension(AispLowering *lowering, const AispNode *node, const Local *locals);
const Expr *lower_stuck(AispLowering *lowering, const AispNode *node);

// Every lowering of a node starts with the first, and ends with `depth--` if that was true.
bool lowering_enter(AispLowering *lowering);
const Sort *lower_sort(AispLowering *lowering, const AispNode *type, const Local *locals);
// Whether the node is a type by its form, as against a set that can be listed.
bool is_type(AispLowering *lowering, const AispNode *node, const Local *locals);
// The length of a Vec, or -1.
int64_t vector_length(AispLowering *lowering, const AispNode *type);

const Expr *local_value(const Local *locals, Text name);
const Local *local_add(AispLowering *lowering, const Local *locals, Text name, const Expr *value);
// A variable whose name no other has.
const Expr *fresh_variable(AispLowering *lowering, Text name, const Sort *sort);
// What the name unfolds to here, or NULL.
Definition *definition_of(const AispLowering *lowering, const AispNode *name, const Local *locals);
// Applies the primitive, and computes it if the operands are constants. NULL if an operand is.
const Expr *folded(AispLowering *lowering, Primitive op, const Expr *const *args, size_t count);
const Expr *folded_pair(AispLowering *lowering, Primitive op, const Expr *left, const Expr *right);
const Expr *folded_one(AispLowering *lowering, Primitive op, const Expr *operand);
