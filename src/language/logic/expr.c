// Building and walking expressions.
#include "language/logic/expr.h"

#include "support/base/limits.h"

enum {
  // Each level of a document may lower to a few, such as a quantifier and its guard.
  LIMIT_HEIGHT = 2 * LIMIT_NESTING,
  LIMIT_NODES = 1 << 22,
};

const Expr *expr_make(Arena *arena, Expr parts) {
  uint64_t size = 1;
  parts.height = 1;
  for (size_t i = 0; i < parts.count; i++) {
    parts.height = MAX(parts.height, parts.args[i]->height + 1);
    size += parts.args[i]->size;
  }
  parts.size = (uint32_t)MIN(size, UINT32_MAX);
  parts.args = parts.count ? arena_copy(arena, parts.args, parts.count * sizeof *parts.args) : NULL;
  return arena_copy(arena, &parts, sizeof parts);
}

const Expr *expr_constant(Arena *arena, Value value) {
  return expr_make(arena, (Expr){.kind = EXPR_CONSTANT, .value = value, .span = NO_SPAN});
}

const Expr *expr_boolean(Arena *arena, bool boolean) {
  return expr_constant(arena, value_boolean(boolean));
}

const Expr *expr_integer(Arena *arena, int64_t integer) {
  return expr_constant(arena, value_integer(integer));
}

const Expr *expr_string(Arena *arena, Text string) {
  return expr_constant(arena, value_string(string));
}

const Expr *expr_variable(Arena *arena, Text name) {
  return expr_call(arena, name, NULL, 0);
}

const Expr *expr_call(Arena *arena, Text name, const Expr *const *args, size_t count) {
  Expr call = {.kind = EXPR_SYMBOL, .name = name, .args = args, .count = count, .span = NO_SPAN};
  return expr_make(arena, call);
}

const Expr *expr_primitive(Arena *arena, Primitive op, const Expr *const *args, size_t count) {
  Expr use = {.kind = EXPR_PRIMITIVE, .op = op, .args = args, .count = count, .span = NO_SPAN};
  return expr_make(arena, use);
}

const Expr *expr_unary(Arena *arena, Primitive op, const Expr *operand) {
  return expr_primitive(arena, op, &operand, 1);
}

const Expr *expr_binary(Arena *arena, Primitive op, const Expr *left, const Expr *right) {
  return expr_primitive(arena, op, (const Expr *[]){left, right}, 2);
}

const Expr *expr_if(Arena *arena, const Expr *condition, const Expr *then, const Expr *otherwise) {
  return expr_primitive(arena, OP_IF, (const Expr *[]){condition, then, otherwise}, 3);
}

const Expr *expr_binder(Arena *arena, ExprKind kind, Text name, const Sort *sort,
                        const Expr *body) {
  Expr binder = {.kind = kind, .name = name, .sort = sort, .args = &body, .count = 1};
  binder.span = NO_SPAN;
  return expr_make(arena, binder);
}

const Expr *expr_let(Arena *arena, Text name, const Expr *value, const Expr *body) {
  const Expr *args[] = {value, body};
  Expr let = {.kind = EXPR_LET, .name = name, .sort = &ANY_SORT, .args = args, .count = 2};
  let.span = NO_SPAN;
  return expr_make(arena, let);
}

const Expr *expr_all(Arena *arena, const Expr *const *formulas, size_t count) {
  Exprs kept = {};
  for (size_t i = 0; i < count; i++)
    if (!expr_is_true(formulas[i]))
      vec_push(arena, &kept, formulas[i]);
  if (kept.count == 0)
    return expr_boolean(arena, true);
  return kept.count == 1 ? kept.items[0] : expr_primitive(arena, OP_AND, kept.items, kept.count);
}

const Expr *expr_both(Arena *arena, const Expr *first, const Expr *second) {
  return expr_all(arena, (const Expr *[]){first, second}, 2);
}

const Expr *expr_at(Arena *arena, const Expr *expr, Span span) {
  Expr *placed = arena_copy(arena, expr, sizeof *expr);
  placed->span = span;
  return placed;
}

bool expr_is_true(const Expr *expr) {
  return expr->kind == EXPR_CONSTANT && expr->value.kind == VALUE_BOOLEAN && expr->value.boolean;
}

bool expr_is_oversized(const Expr *expr) {
  return expr->height > LIMIT_HEIGHT || expr->size > LIMIT_NODES;
}

bool expr_equal(const Expr *a, const Expr *b) {
  if (a == b)
    return true;
  if (a->kind != b->kind || a->op != b->op || a->count != b->count || a->size != b->size ||
      !text_equal(a->name, b->name) || value_compare(a->value, b->value) != 0 ||
      (expr_is_binder(a) && !sort_equal(a->sort, b->sort)))
    return false;
  for (size_t i = 0; i < a->count; i++)
    if (!expr_equal(a->args[i], b->args[i]))
      return false;
  return true;
}

void expr_conjuncts(Arena *arena, const Expr *formula, Exprs *conjuncts) {
  if (expr_is(formula, OP_AND))
    for (size_t i = 0; i < formula->count; i++)
      expr_conjuncts(arena, formula->args[i], conjuncts);
  else if (!expr_is_true(formula))
    vec_push(arena, conjuncts, formula);
}

typedef struct Bound {
  Text name;
  const struct Bound *outer;
} Bound;

static bool is_bound(const Bound *bound, Text name) {
  while (bound && !text_equal(bound->name, name))
    bound = bound->outer;
  return bound != NULL;
}

static bool is_body(const Expr *expr, size_t index) {
  return expr_is_binder(expr) && index + 1 == expr->count;
}

static void find_free(Arena *arena, const Expr *expr, const Bound *bound, FreeSymbols *symbols) {
  if (expr->kind == EXPR_SYMBOL && !is_bound(bound, expr->name)) {
    bool added;
    map_insert(arena, &symbols->seen, expr->name, &added);
    if (added)
      vec_push(arena, &symbols->uses, expr);
  }
  Bound inner = {expr->name, bound};
  for (size_t i = 0; i < expr->count; i++)
    find_free(arena, expr->args[i], is_body(expr, i) ? &inner : bound, symbols);
}

void expr_free_symbols(Arena *arena, const Expr *expr, FreeSymbols *symbols) {
  find_free(arena, expr, NULL, symbols);
}

static const Expr *substitute(Arena *arena, const Expr *expr, const Bound *bound,
                              const Map *replacements) {
  if (expr_is_variable(expr) && !is_bound(bound, expr->name)) {
    const MapValue *replacement = map_find(replacements, expr->name);
    return replacement ? replacement->constant : expr;
  }
  if (expr->count == 0)
    return expr;
  Bound inner = {expr->name, bound};
  const Expr **args = NEW_ARRAY(arena, const Expr *, expr->count);
  for (size_t i = 0; i < expr->count; i++)
    args[i] = substitute(arena, expr->args[i], is_body(expr, i) ? &inner : bound, replacements);
  Expr copy = *expr;
  copy.args = args;
  return expr_make(arena, copy);
}

const Expr *expr_substitute(Arena *arena, const Expr *expr, const Map *replacements) {
  return substitute(arena, expr, NULL, replacements);
}
