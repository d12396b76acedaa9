// ProofIR's terms and formulas, as one tree: a formula is a term whose value is a Boolean.
//
// Expressions are immutable, live in an arena and may share parts. Whoever builds one from input
// refuses it if expr_is_oversized, so that a walk may recurse and need not remember.
#pragma once

#include "language/logic/primitive.h"
#include "language/logic/value.h"
#include "support/base/map.h"

typedef enum {
  EXPR_CONSTANT,  // `value`
  EXPR_SYMBOL,    // `name`: a variable, or with arguments an uninterpreted function
  EXPR_PRIMITIVE, // `op`
  // Binders of `name`, which has `sort`. The last argument is the body.
  EXPR_FOR_ALL,
  EXPR_EXISTS,
  EXPR_EXISTS_UNIQUE,
  EXPR_LAMBDA,
  EXPR_LET, // the first argument is the value
} ExprKind;

typedef struct Expr Expr;
struct Expr {
  ExprKind kind;
  Primitive op;
  Text name;
  Value value;
  const Sort *sort; // of a binder's variable; also of a constant, if one was stated
  const Sort *type; // of the expression itself, in what typing.h returns; else NULL
  const Expr *const *args;
  size_t count;
  Span span; // in the text that it came from
  uint32_t height;
  uint32_t size; // nodes, counting shared ones each time; saturates
};

typedef VEC(const Expr *) Exprs;

// What follows this byte in a name keeps bound variables apart, and is not shown to people.
#define NAME_SUFFIX_MARK "#"

// Completes `height` and `size`, and copies the array of arguments.
const Expr *expr_make(Arena *arena, Expr parts);

const Expr *expr_constant(Arena *arena, Value value);
const Expr *expr_boolean(Arena *arena, bool boolean);
const Expr *expr_integer(Arena *arena, int64_t integer);
const Expr *expr_string(Arena *arena, Text string);
const Expr *expr_variable(Arena *arena, Text name);
const Expr *expr_call(Arena *arena, Text name, const Expr *const *args, size_t count);
const Expr *expr_primitive(Arena *arena, Primitive op, const Expr *const *args, size_t count);
const Expr *expr_unary(Arena *arena, Primitive op, const Expr *operand);
const Expr *expr_binary(Arena *arena, Primitive op, const Expr *left, const Expr *right);
const Expr *expr_if(Arena *arena, const Expr *condition, const Expr *then, const Expr *otherwise);
const Expr *expr_binder(Arena *arena, ExprKind kind, Text name, const Sort *sort, const Expr *body);
const Expr *expr_let(Arena *arena, Text name, const Expr *value, const Expr *body);
// The conjunction, without operands that are plainly true.
const Expr *expr_all(Arena *arena, const Expr *const *formulas, size_t count);
const Expr *expr_both(Arena *arena, const Expr *first, const Expr *second);
const Expr *expr_at(Arena *arena, const Expr *expr, Span span);

static inline bool expr_is(const Expr *expr, Primitive op) {
  return expr->kind == EXPR_PRIMITIVE && expr->op == op;
}

static inline bool expr_is_binder(const Expr *expr) {
  return expr->kind >= EXPR_FOR_ALL;
}

static inline bool expr_is_variable(const Expr *expr) {
  return expr->kind == EXPR_SYMBOL && expr->count == 0;
}

static inline const Expr *expr_body(const Expr *binder) {
  return binder->args[binder->count - 1];
}

bool expr_is_true(const Expr *expr);
bool expr_is_oversized(const Expr *expr);
bool expr_equal(const Expr *a, const Expr *b);
// Appends the operands of nested conjunctions, or else the formula itself.
void expr_conjuncts(Arena *arena, const Expr *formula, Exprs *conjuncts);

// The first use of each free symbol, in order. A zeroed one is empty.
typedef struct {
  Exprs uses;
  Map seen;
} FreeSymbols;

void expr_free_symbols(Arena *arena, const Expr *expr, FreeSymbols *symbols);

// Replaces the free variables that `replacements` maps to an Expr. No replacement may use a name
// that `expr` binds.
const Expr *expr_substitute(Arena *arena, const Expr *expr, const Map *replacements);

// For people, in mathematical notation. A long expression is cut short.
Text expr_text(Arena *arena, const Expr *expr);
Text expr_shown_name(Text name);
