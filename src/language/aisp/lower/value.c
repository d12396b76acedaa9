// Lowers terms and formulas.
#include "language/aisp/lower/lowering.h"
#include "language/aisp/measure.h"
#include "language/aisp/parse.h"
#include "language/logic/evaluate.h"
#include "support/base/limits.h"

const Expr *lower_stuck(AispLowering *lowering, const AispNode *node) {
  if (!lowering->stuck)
    lowering->stuck = node;
  return NULL;
}

bool lowering_enter(AispLowering *lowering) {
  const bool may = lowering->depth < LIMIT_NESTING && budget_spend(&lowering->budget, 1);
  lowering->depth += may;
  return may;
}

const Expr *local_value(const Local *locals, Text name) {
  while (locals && !text_equal(locals->name, name))
    locals = locals->outer;
  return locals ? locals->value : NULL;
}

const Local *local_add(AispLowering *lowering, const Local *locals, Text name, const Expr *value) {
  return arena_copy(lowering->arena, &(Local){name, value, locals}, sizeof(Local));
}

const Expr *fresh_variable(AispLowering *lowering, Text name, const Sort *sort) {
  const Text own = text_format(lowering->arena, "%.*s" NAME_SUFFIX_MARK "%zu", TEXT_ARGS(name),
                               lowering->fresh_count++);
  return expr_make(lowering->arena, (Expr){EXPR_SYMBOL, .name = own, .sort = sort});
}

static bool is_given(const AispLowering *lowering, Text name) {
  return lowering->variables && map_find(lowering->variables, name);
}

Definition *definition_of(const AispLowering *lowering, const AispNode *name, const Local *locals) {
  const MapValue *found =
      name->kind == AISP_NAME ? map_find(&lowering->definitions, name->text) : NULL;
  Definition *definition =
      found && !local_value(locals, name->text) && !is_given(lowering, name->text) ? found->pointer
                                                                                   : NULL;
  if (definition) {
    definition->is_recursive |= definition->is_unfolding;
    definition->is_used = true;
  }
  return definition && !definition->is_ambiguous && !definition->is_recursive ? definition : NULL;
}

const Expr *folded(AispLowering *lowering, Primitive op, const Expr *const *args, size_t count) {
  enum {
    TICKS = 2000
  };
  bool is_constant = op != OP_RANGE && PRIMITIVES[op].family != FAMILY_REFERENCE;
  for (size_t i = 0; i < count; i++) {
    if (!args[i])
      return NULL;
    is_constant &= args[i]->kind == EXPR_CONSTANT;
  }
  const Expr *expr =
      primitive_takes(op, count) ? expr_primitive(lowering->arena, op, args, count) : NULL;
  Value value;
  Evaluator evaluator = {lowering->arena, &(Budget){.tick_limit = TICKS + 64 * count},
                         .model = &NO_MODEL};
  if (expr && is_constant && evaluate(&evaluator, expr, &value))
    return expr_constant(lowering->arena, value);
  return expr && !expr_is_oversized(expr) ? expr : NULL;
}

const Expr *folded_pair(AispLowering *lowering, Primitive op, const Expr *left, const Expr *right) {
  return folded(lowering, op, (const Expr *[]){left, right}, 2);
}

const Expr *folded_one(AispLowering *lowering, Primitive op, const Expr *operand) {
  return folded(lowering, op, &operand, 1);
}

// NULL if one of them does not lower.
static const Expr **lower_children(AispLowering *lowering, const AispNode *node, size_t first,
                                   const Local *locals) {
  const Expr **args = NEW_ARRAY(lowering->arena, const Expr *, node->count + 1);
  for (size_t i = first; i < node->count; i++)
    if (!(args[i - first] = lower_value(lowering, node->children[i], locals)))
      return NULL;
  return args;
}

static const Expr *lower_as(AispLowering *lowering, Primitive op, const AispNode *node,
                            const Local *locals) {
  const Expr **args = lower_children(lowering, node, 0, locals);
  return args ? folded(lowering, op, args, node->count) : NULL;
}

// A definition's value at these arguments. NULL if it takes others, is recursive, or does not
// lower.
static const Expr *unfolded(AispLowering *lowering, Definition *definition, const Expr *const *args,
                            size_t count) {
  const AispNode *body = definition->value, *stuck = lowering->stuck;
  const Local *locals = NULL;
  size_t taken = 0;
  for (; definition->head && taken < MIN(count, definition->head->count - 1); taken++)
    locals = local_add(lowering, locals, definition->head->children[taken + 1]->text, args[taken]);
  if (definition->head && taken < definition->head->count - 1)
    return NULL;
  for (; body->kind == AISP_BINDER && body->op == AISP_OP_LAMBDA;
       body = body->children[body->count - 1])
    for (const AispNode *const *binding = body->children;
         binding < body->children + body->count - 1; binding++)
      for (size_t i = 0; i + ((*binding)->op != AISP_OP_NONE) < (*binding)->count; i++) {
        if (taken == count)
          return NULL;
        locals = local_add(lowering, locals, (*binding)->children[i]->text, args[taken++]);
      }
  definition->is_unfolding = true;
  const Expr *value = taken == count ? lower_value(lowering, body, locals) : NULL;
  definition->is_unfolding = false;
  lowering->stuck = stuck;
  return definition->is_recursive ? NULL : value;
}

static Primitive primitive_called(Text name) {
  if (text_is(name, "len") || text_is(name, "abs") || text_is(name, "length"))
    return OP_SIZE;
  const Primitive op = primitive_named(name);
  return op > OP_NOT_EQUAL && op != OP_COUNT && op != OP_RECORD &&
                 PRIMITIVES[op].family < FAMILY_BITS_ARITHMETIC
             ? op
             : OP_COUNT;
}

static const Expr *lower_name(AispLowering *lowering, const AispNode *name, const Expr *const *args,
                              size_t count, const Local *locals) {
  Arena *arena = lowering->arena;
  const Text text = name->text;
  const Expr *known = local_value(locals, text);
  if (known)
    return count ? NULL : known;
  if (!count && (text_is(text, "⊤") || text_is(text, "⊥")))
    return expr_boolean(arena, text_is(text, "⊤"));
  if (!count && text_is(text, "∅"))
    return folded(lowering, OP_SET, NULL, 0);
  Definition *definition = definition_of(lowering, name, locals);
  if (definition && (known = unfolded(lowering, definition, args, count)))
    return known;
  const bool is_free = !map_find(&lowering->definitions, text) &&
                       !map_find(&lowering->types, text) && !is_given(lowering, text);
  if (is_free && !count && (text_is(text, "true") || text_is(text, "false")))
    return expr_boolean(arena, text_is(text, "true"));
  if (!count && !is_given(lowering, text) && map_find(&lowering->atoms, text))
    return expr_string(arena, text);
  const Primitive op = is_free && count ? primitive_called(text) : OP_COUNT;
  if (op != OP_COUNT && primitive_takes(op, count))
    return folded(lowering, op, args, count);
  if (map_find(&lowering->definitions, text) && !is_given(lowering, text))
    map_insert(arena, &lowering->theory->unread, text, NULL);
  return expr_call(arena, text, args, count);
}

static const Expr *lower_number(AispLowering *lowering, const AispNode *node) {
  enum {
    COMMON_DENOMINATOR = 2520
  }; // of the fractions that have a character
  Number number;
  double real;
  if (number_read(lowering->arena, node->text, &number) ||
      ((unsigned char)*node->text.data > '9' && aisp_number_value(node, &real) &&
       number_read(
           lowering->arena,
           text_format(lowering->arena, "%.0f/%d", real * COMMON_DENOMINATOR, COMMON_DENOMINATOR),
           &number)))
    return expr_constant(lowering->arena, value_number(number));
  return NULL;
}

static bool names_are_known(const AispLowering *lowering, const AispNode *node,
                            const Local *locals) {
  bool are_known = node->kind != AISP_NAME || local_value(locals, node->text) ||
                   is_given(lowering, node->text) || map_find(&lowering->types, node->text) ||
                   map_find(&lowering->definitions, node->text);
  for (size_t i = 0; are_known && i < node->count; i++)
    are_known = names_are_known(lowering, node->children[i], locals);
  return are_known;
}

// `price-discount` is a difference if its names are known, and `gpt-4` a word if it is enumerated.
static const Expr *lower_atom(AispLowering *lowering, const AispNode *atom, const Local *locals) {
  const AispNode *reading = aisp_atom_expression(lowering->arena, lowering->theory->document, atom);
  if (reading && names_are_known(lowering, reading, locals))
    return lower_value(lowering, reading, locals);
  return map_find(&lowering->atoms, atom->text) ? expr_string(lowering->arena, atom->text) : NULL;
}

static bool is_abstract(const AispLowering *lowering, const Expr *expr) {
  const MapValue *declared =
      expr->kind == EXPR_SYMBOL ? map_find(&lowering->theory->declared, expr->name) : NULL;
  const Sort *sort = declared ? declared->constant : expr->sort;
  if (sort && sort->kind == SORT_FUNCTION)
    sort = sort->parts[sort->count - 1];
  return expr->kind == EXPR_SYMBOL && sort && sort->kind == SORT_NAMED;
}

// An operator that has no meaning of its own, or whose operands are no numbers.
static const Expr *lower_operation(AispLowering *lowering, const AispNode *node,
                                   const Expr *const *args) {
  const Expr *result = args[0];
  const Sort *sort = is_abstract(lowering, args[0]) || is_abstract(lowering, args[1])
                         ? sort_named(lowering->arena, node->text)
                         : NULL;
  const Text name = text_is(node->text, "⋄") ? TEXT("◇") : node->text;
  for (size_t i = 1; i < node->count && !expr_is_oversized(result); i++)
    result =
        expr_make(lowering->arena, (Expr){EXPR_SYMBOL, .name = name, .sort = sort,
                                          .args = (const Expr *[]){result, args[i]}, .count = 2});
  return result;
}

static const Expr *lower_inclusion(AispLowering *lowering, const AispNode *part,
                                   const AispNode *whole, const Local *locals) {
  if (!is_type(lowering, whole, locals))
    return folded_pair(lowering, OP_SUBSET, lower_value(lowering, part, locals),
                       lower_value(lowering, whole, locals));
  const Expr *item = fresh_variable(lowering, TEXT("item"), lower_sort(lowering, part, locals));
  const Expr *body =
      folded_pair(lowering, OP_IMPLIES, lower_membership(lowering, part, item, locals),
                  lower_membership(lowering, whole, item, locals));
  return body ? expr_binder(lowering->arena, EXPR_FOR_ALL, item->name, item->sort, body) : NULL;
}

static const Expr *lower_comparison(AispLowering *lowering, AispOperator op, const AispNode *left,
                                    const AispNode *right, const Local *locals) {
  static const AispOperator negated[AISP_OP_COUNT] = {[AISP_OP_NOT_EQUAL] = AISP_OP_EQUAL,
                                                      [AISP_OP_NOT_IDENTICAL] = AISP_OP_EQUAL,
                                                      [AISP_OP_NOT_IN] = AISP_OP_IN,
                                                      [AISP_OP_NOT_CONTAINS] = AISP_OP_CONTAINS};
  static const AispOperator mirrored[AISP_OP_COUNT] = {[AISP_OP_CONTAINS] = AISP_OP_IN,
                                                       [AISP_OP_SUPERSET] = AISP_OP_SUBSET,
                                                       [AISP_OP_PROPER_SUPERSET] =
                                                           AISP_OP_PROPER_SUBSET};
  static const Primitive orders[AISP_OP_COUNT] = {
      [AISP_OP_EQUAL] = OP_EQUAL,     [AISP_OP_IDENTICAL] = OP_EQUAL,
      [AISP_OP_LESS] = OP_LESS,       [AISP_OP_AT_MOST] = OP_AT_MOST,
      [AISP_OP_GREATER] = OP_GREATER, [AISP_OP_AT_LEAST] = OP_AT_LEAST};
  if (negated[op])
    return folded_one(lowering, OP_NOT,
                      lower_comparison(lowering, negated[op], left, right, locals));
  if (mirrored[op])
    return lower_comparison(lowering, mirrored[op], right, left, locals);
  if (op == AISP_OP_SUBSET)
    return lower_inclusion(lowering, left, right, locals);
  if (op == AISP_OP_PROPER_SUBSET)
    return folded_pair(
        lowering, OP_AND, lower_inclusion(lowering, left, right, locals),
        folded_one(lowering, OP_NOT, lower_inclusion(lowering, right, left, locals)));
  const Expr *first = lower_value(lowering, left, locals);
  if (op == AISP_OP_IN)
    return first ? lower_membership(lowering, right, first, locals) : NULL;
  if (orders[op] == OP_EQUAL && right->kind == AISP_NAME && text_is(right->text, "∅"))
    return folded_one(lowering, OP_IS_EMPTY, first);
  return orders[op] ? folded_pair(lowering, orders[op], first, lower_value(lowering, right, locals))
                    : NULL;
}

static const Expr *lower_comparisons(AispLowering *lowering, const AispNode *node,
                                     const Local *locals) {
  const AispNode *left = node->children[0];
  const Expr *all = node->chained ? lower_value(lowering, left, locals) : NULL;
  if (node->chained && !all)
    return NULL;
  left = node->chained ? left->children[left->count - 1] : left;
  for (size_t i = 1; i < node->count; left = node->children[i++]) {
    const Expr *one = lower_comparison(lowering, node->op, left, node->children[i], locals);
    if (!(all = all ? folded_pair(lowering, OP_AND, all, one) : one))
      return NULL;
  }
  return all;
}

static const Expr *lower_infix(AispLowering *lowering, const AispNode *node, const Local *locals) {
  static const Primitive primitives[AISP_OP_COUNT] = {[AISP_OP_AND] = OP_AND,
                                                      [AISP_OP_OR] = OP_OR,
                                                      [AISP_OP_IMPLIES] = OP_IMPLIES,
                                                      [AISP_OP_ARROW] = OP_IMPLIES,
                                                      [AISP_OP_PROVES] = OP_IMPLIES,
                                                      [AISP_OP_IFF] = OP_EQUAL,
                                                      [AISP_OP_PLUS] = OP_ADD,
                                                      [AISP_OP_MINUS] = OP_SUBTRACT,
                                                      [AISP_OP_TIMES] = OP_MULTIPLY,
                                                      [AISP_OP_CROSS] = OP_MULTIPLY,
                                                      [AISP_OP_DIVIDE] = OP_DIVIDE,
                                                      [AISP_OP_MODULO] = OP_REMAINDER,
                                                      [AISP_OP_POWER] = OP_POWER,
                                                      [AISP_OP_UNION] = OP_UNION,
                                                      [AISP_OP_INTERSECTION] = OP_INTERSECTION,
                                                      [AISP_OP_DIFFERENCE] = OP_DIFFERENCE,
                                                      [AISP_OP_CONCATENATE] = OP_CONCATENATE,
                                                      [AISP_OP_RANGE] = OP_RANGE};
  const AispOperator op = node->op;
  const Primitive primitive = primitives[op];
  if (aisp_operators[op].level == AISP_LEVEL_COMPARISON && op != AISP_OP_RELATION)
    return lower_comparisons(lowering, node, locals);
  const bool is_free = op == AISP_OP_OTHER_SUM || op == AISP_OP_OTHER_PRODUCT ||
                       op == AISP_OP_COMPOSE ||
                       (op == AISP_OP_RELATION && !node->chained && node->count == 2);
  const Expr **args = primitive || is_free || op == AISP_OP_IMPLIED_BY
                          ? lower_children(lowering, node, 0, locals)
                          : NULL;
  if (!args)
    return NULL;
  if (op == AISP_OP_IMPLIED_BY)
    return node->count == 2 ? folded_pair(lowering, OP_IMPLIES, args[1], args[0]) : NULL;
  if (is_free || (PRIMITIVES[primitive].family == FAMILY_ARITHMETIC &&
                  (is_abstract(lowering, args[0]) || is_abstract(lowering, args[1]))))
    return lower_operation(lowering, node, args);
  if (op == AISP_OP_IFF) // the operands are truth values
    args[0] = folded(lowering, OP_AND, args, 1);
  if (primitive_takes(primitive, node->count))
    return folded(lowering, primitive, args, node->count);
  const Expr *result = args[0];
  for (size_t i = 1; i < node->count; i++)
    result = folded_pair(lowering, primitive, result, args[i]);
  return result;
}

static const Expr *lower_unary(AispLowering *lowering, const AispNode *node, const Local *locals) {
  Arena *arena = lowering->arena;
  const Expr *operand = node->count == 1 ? lower_value(lowering, node->children[0], locals) : NULL;
  const Text text = node->text;
  if (node->kind == AISP_ENCLOSED && text_is(text, "⌈"))
    return folded_one(lowering, OP_NEGATE,
                      folded_one(lowering, OP_FLOOR, folded_one(lowering, OP_NEGATE, operand)));
  if (node->kind == AISP_ENCLOSED)
    return text_is(text, "|") || text_is(text, "⌊")
               ? folded_one(lowering, text_is(text, "|") ? OP_SIZE : OP_FLOOR, operand)
               : NULL;
  if (node->kind == AISP_MEMBER)
    return folded_pair(lowering, OP_FIELD, operand, expr_string(arena, text));
  if (node->kind == AISP_POSTFIX && node->op == AISP_OP_MODULO)
    return folded_pair(lowering, OP_DIVIDE, operand, expr_integer(arena, 100));
  if (node->kind == AISP_POSTFIX && (text_is(text, "²") || text_is(text, "³")))
    return folded_pair(lowering, OP_POWER, operand,
                       expr_integer(arena, text_is(text, "²") ? 2 : 3));
  if (node->kind == AISP_POSTFIX)
    return operand && node->op == AISP_OP_SUPERSCRIPT ? expr_call(arena, text, &operand, 1) : NULL;
  if (node->op == AISP_OP_NOT || node->op == AISP_OP_MINUS)
    return folded_one(lowering, node->op == AISP_OP_NOT ? OP_NOT : OP_NEGATE, operand);
  return node->op == AISP_OP_PROVES || node->op == AISP_OP_THEREFORE ? operand : NULL;
}

bool aisp_is_record(const AispNode *node) {
  bool all_named = (node->kind == AISP_TUPLE || node->kind == AISP_SET) && node->count;
  for (size_t i = 0; all_named && i < node->count; i++) {
    const AispNode *item = node->children[i];
    all_named = (aisp_is_infix(item, AISP_OP_COLON) || aisp_is_infix(item, AISP_OP_DEFINE) ||
                 aisp_is_infix(item, AISP_OP_ASSIGN)) &&
                item->count == 2 && item->children[0]->kind == AISP_NAME;
  }
  return all_named;
}

static const Expr *lower_record(AispLowering *lowering, const AispNode *node, const Local *locals) {
  Exprs parts = {};
  for (size_t i = 0; i < node->count; i++) {
    vec_push(lowering->arena, &parts,
             expr_string(lowering->arena, node->children[i]->children[0]->text));
    vec_push(lowering->arena, &parts,
             lower_value(lowering, node->children[i]->children[1], locals));
  }
  return folded(lowering, OP_RECORD, parts.items, parts.count);
}

static const Expr *lower_index(AispLowering *lowering, const AispNode *node, const Local *locals) {
  const Expr *item = node->count == 2 ? lower_as(lowering, OP_AT, node, locals) : NULL;
  const MapValue *type = node->children[0]->kind == AISP_NAME
                             ? map_find(&lowering->types, node->children[0]->text)
                             : NULL;
  const int64_t length =
      type && item && item->count == 2 ? vector_length(lowering, type->constant) : -1;
  if (length >= 0 && item->args[1]->value.kind == VALUE_NUMBER &&
      (uint64_t)item->args[1]->value.number.small >= (uint64_t)length)
    lowering->misindexed = node;
  return item;
}

static const Expr *lower_let(AispLowering *lowering, const AispNode *node, const Local *locals) {
  const Expr *value = node->children[0]->kind == AISP_NAME
                          ? lower_value(lowering, node->children[1], locals)
                          : NULL;
  return value ? lower_value(lowering, node->children[2],
                             local_add(lowering, locals, node->children[0]->text, value))
               : NULL;
}

static const Expr *lower_own(AispLowering *lowering, const AispNode *node, const Local *locals) {
  const Expr **args;
  switch (node->kind) {
  case AISP_NAME:
    return lower_name(lowering, node, NULL, 0, locals);
  case AISP_NUMBER:
    return lower_number(lowering, node);
  case AISP_STRING:
    return expr_string(lowering->arena, aisp_string_value(lowering->arena, node));
  case AISP_ATOM:
    return lower_atom(lowering, node, locals);
  case AISP_PREFIX:
  case AISP_POSTFIX:
  case AISP_ENCLOSED:
  case AISP_MEMBER:
    return lower_unary(lowering, node, locals);
  case AISP_INFIX:
    return lower_infix(lowering, node, locals);
  case AISP_CALL:
    args = node->children[0]->kind == AISP_NAME ? lower_children(lowering, node, 1, locals) : NULL;
    return args ? lower_name(lowering, node->children[0], args, node->count - 1, locals) : NULL;
  case AISP_INDEX:
    return lower_index(lowering, node, locals);
  case AISP_SET:
  case AISP_TUPLE:
  case AISP_LIST:
    return aisp_is_record(node)
               ? lower_record(lowering, node, locals)
               : lower_as(lowering, node->kind == AISP_SET ? OP_SET : OP_LIST, node, locals);
  case AISP_COMPREHENSION:
    return lower_comprehension(lowering, node, locals);
  case AISP_BINDER:
    return lower_binder(lowering, node, locals);
  case AISP_LET:
    return lower_let(lowering, node, locals);
  case AISP_IF:
    return lower_as(lowering, node->count == 3 ? OP_IF : OP_IMPLIES, node, locals);
  case AISP_RULE:
    args = lower_children(lowering, node, 0, locals);
    return args ? folded_pair(lowering, OP_IMPLIES, folded(lowering, OP_AND, args, node->count - 1),
                              args[node->count - 1])
                : NULL;
  default:
    return NULL;
  }
}

const Expr *lower_value(AispLowering *lowering, const AispNode *node, const Local *locals) {
  if (!lowering_enter(lowering))
    return lower_stuck(lowering, node);
  const Expr *expr = lower_own(lowering, node, locals);
  lowering->depth--;
  return expr && !expr_is_oversized(expr) ? expr_at(lowering->arena, expr, aisp_place(node->span))
                                          : lower_stuck(lowering, node);
}
