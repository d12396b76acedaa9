// Infers one type for each symbol and each expression of some formulas, by unification. Bound
// variables must have names of their own, as lowering gives them.
#pragma once

#include "language/logic/expr.h"

typedef enum {
  TYPE_UNKNOWN,
  TYPE_TRUTH,
  TYPE_NUMBER,
  TYPE_STRING,
  TYPE_COLLECTION,
  TYPE_NAMED,
} TypeKind;

typedef struct Type Type;
struct Type {
  TypeKind kind;
  Text name;     // of a named one
  Type *element; // of a collection
  Type *same;    // what an unknown one turned out to be
};

// Start from `{.arena, .declared}`.
typedef struct {
  Arena *arena;
  const Map *declared; // names to Sorts; may be NULL
  Map symbols, nodes;
  VEC(Type *) trail;
  const Expr *clash;
  Text complaint;
} Typing;

// False if the formula is ill typed; nothing is then learned from it, `clash` is the part that
// does not fit, and `complaint` says how.
bool typing_add(Typing *typing, const Expr *formula);
// Of a part of a formula that was added, or of a binder's variable.
const Type *typing_of(const Typing *typing, const Expr *expr);
const Type *typing_of_variable(const Typing *typing, Text name);
const Type *type_resolve(const Type *type);
// The same for equal types. All that are still unknown count as one.
Text type_text(Arena *arena, const Type *type);
