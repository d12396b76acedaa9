// Type inference. Integers and reals are one type here, and so are sets and lists.
#include "language/logic/typing.h"

const Type *type_resolve(const Type *type) {
  while (type->same)
    type = type->same;
  return type;
}

Text type_text(Arena *arena, const Type *type) {
  static const char *const names[] = {"any value", "a truth value", "a number", "a string"};
  type = type_resolve(type);
  if (type->kind == TYPE_COLLECTION)
    return text_format(arena, "a collection, each %s", type_text(arena, type->element).data);
  return type->kind == TYPE_NAMED ? text_format(arena, "of type %.*s", TEXT_ARGS(type->name))
                                  : text_of(names[type->kind]);
}

static Type *fresh(Typing *typing, TypeKind kind) {
  Type *type = NEW(typing->arena, Type);
  type->kind = kind;
  type->element = kind == TYPE_COLLECTION ? fresh(typing, TYPE_UNKNOWN) : NULL;
  return type;
}

static Type *collection_of(Typing *typing, Type *element) {
  return arena_copy(typing->arena, &(Type){TYPE_COLLECTION, .element = element}, sizeof(Type));
}

static bool unify(Typing *typing, const Type *left, const Type *right) {
  Type *a = (Type *)type_resolve(left), *b = (Type *)type_resolve(right);
  if (a == b)
    return true;
  if (a->kind != TYPE_UNKNOWN)
    return b->kind == TYPE_UNKNOWN ? unify(typing, b, a)
                                   : a->kind == b->kind && text_equal(a->name, b->name) &&
                                         (!a->element || unify(typing, a->element, b->element));
  for (const Type *inner = b; inner->element;)
    if ((inner = type_resolve(inner->element)) == a)
      return false;
  a->same = b;
  vec_push(typing->arena, &typing->trail, a);
  return true;
}

static Type *of_sort(Typing *typing, const Sort *sort) {
  static const TypeKind kinds[SORT_UNKNOWN + 1] = {[SORT_BOOL] = TYPE_TRUTH,
                                                   [SORT_INT] = TYPE_NUMBER,
                                                   [SORT_REAL] = TYPE_NUMBER,
                                                   [SORT_STRING] = TYPE_STRING,
                                                   [SORT_NAMED] = TYPE_NAMED};
  if (sort->kind == SORT_SET || sort->kind == SORT_LIST)
    return collection_of(typing, of_sort(typing, sort->parts[0]));
  Type *type = fresh(typing, kinds[sort->kind]);
  type->name = sort->kind == SORT_NAMED ? sort->name : (Text){};
  return type;
}

static Type *of_value(Typing *typing, Value value) {
  static const TypeKind kinds[VALUE_FUNCTION + 1] = {
      [VALUE_BOOLEAN] = TYPE_TRUTH, [VALUE_NUMBER] = TYPE_NUMBER, [VALUE_STRING] = TYPE_STRING};
  if (!value_is_collection(value))
    return fresh(typing, kinds[value.kind]);
  Type *type = fresh(typing, TYPE_COLLECTION);
  for (size_t i = 0; i < value.compound->count; i++)
    if (!unify(typing, type->element, of_value(typing, value.compound->items[i])))
      return fresh(typing, TYPE_COLLECTION);
  return type;
}

// The types of a symbol's arguments, and then of its value.
static Type **signature(Typing *typing, Text name, size_t arity, const Sort *sort) {
  MapValue *slot = map_insert(typing->arena, &typing->symbols,
                              text_format(typing->arena, "%zu %.*s", arity, TEXT_ARGS(name)), NULL);
  if (slot->pointer)
    return slot->pointer;
  Type **types = slot->pointer = NEW_ARRAY(typing->arena, Type *, arity + 1);
  const bool is_function = sort && sort->kind == SORT_FUNCTION && sort->count == arity + 1;
  for (size_t i = 0; i <= arity; i++)
    types[i] = of_sort(typing, is_function ? sort->parts[i] : sort && !arity ? sort : &ANY_SORT);
  return types;
}

static Type *infer(Typing *typing, const Expr *expr);

static void expect(Typing *typing, const Expr *expr, const Type *wanted) {
  const Type *found = typing->clash ? NULL : infer(typing, expr);
  if (typing->clash || unify(typing, found, wanted))
    return;
  typing->clash = expr;
  typing->complaint = text_format(
      typing->arena, "%s is %s, but here it must be %s", expr_text(typing->arena, expr).data,
      type_text(typing->arena, found).data, type_text(typing->arena, wanted).data);
}

static Type *expect_all(Typing *typing, const Expr *expr, size_t first, Type *wanted) {
  for (size_t i = first; i < expr->count; i++)
    expect(typing, expr->args[i], wanted);
  return wanted;
}

static Type *infer_call(Typing *typing, Text name, const Expr *const *args, size_t count) {
  const MapValue *declared = typing->declared ? map_find(typing->declared, name) : NULL;
  Type **types = signature(typing, name, count, declared ? declared->constant : NULL);
  for (size_t i = 0; i < count; i++)
    expect(typing, args[i], types[i]);
  return types[count];
}

// Gives the type of the value, which is a truth value for every predicate whatever is returned.
static Type *infer_primitive(Typing *typing, const Expr *expr) {
  const Expr *const *args = expr->args;
  Type *any = fresh(typing, TYPE_UNKNOWN), *number = fresh(typing, TYPE_NUMBER);
  switch (expr->op) {
  case OP_NOT:
  case OP_AND:
  case OP_OR:
  case OP_IMPLIES:
    return expect_all(typing, expr, 0, fresh(typing, TYPE_TRUTH));
  case OP_IF:
    expect(typing, args[0], fresh(typing, TYPE_TRUTH));
    return expect_all(typing, expr, 1, any);
  case OP_EQUAL:
  case OP_NOT_EQUAL:
  case OP_CONCATENATE:
    return expect_all(typing, expr, 0, any);
  case OP_SET:
  case OP_LIST:
    return collection_of(typing, expect_all(typing, expr, 0, any));
  case OP_RANGE:
    return collection_of(typing, expect_all(typing, expr, 0, number));
  case OP_MEMBER:
    expect(typing, args[1], collection_of(typing, infer(typing, args[0])));
    return any;
  case OP_SUBSET:
  case OP_UNION:
  case OP_INTERSECTION:
  case OP_DIFFERENCE:
    return expect_all(typing, expr, 0, collection_of(typing, any));
  case OP_FILTER:
    expect(typing, args[0], collection_of(typing, any));
    expect(typing, args[1], fresh(typing, TYPE_TRUTH));
    unify(typing, any, signature(typing, args[1]->name, 0, NULL)[0]);
    return collection_of(typing, any);
  case OP_AT:
    expect(typing, args[0], collection_of(typing, any));
    infer(typing, args[1]);
    return any;
  case OP_FIELD:
    infer(typing, args[1]);
    if (args[1]->value.kind == VALUE_STRING)
      return infer_call(typing, text_format(typing->arena, ".%.*s", TEXT_ARGS(args[1]->value.text)),
                        args, 1);
    break;
  default:
    break;
  }
  const PrimitiveFamily family = PRIMITIVES[expr->op].family;
  const bool takes_numbers = family == FAMILY_COMPARISON || expr->op == OP_IS_INT ||
                             (family == FAMILY_ARITHMETIC &&
                              (expr->count > 1 || expr->op == OP_NEGATE || expr->op == OP_FLOOR));
  for (size_t i = 0; i < expr->count; i++)
    expect(typing, args[i],
           takes_numbers ? number
                         : fresh(typing, family == FAMILY_STRING ? TYPE_STRING : TYPE_UNKNOWN));
  return family == FAMILY_ARITHMETIC || expr->op == OP_SIZE ? number : any;
}

static Type *infer_own(Typing *typing, const Expr *expr) {
  if (expr->kind == EXPR_CONSTANT)
    return of_value(typing, expr->value);
  if (expr->kind == EXPR_SYMBOL)
    return infer_call(typing, expr->name, expr->args, expr->count);
  if (expr->kind == EXPR_PRIMITIVE) {
    Type *type = infer_primitive(typing, expr);
    return PRIMITIVES[expr->op].is_predicate ? fresh(typing, TYPE_TRUTH) : type;
  }
  // A function is typed as its body is.
  signature(typing, expr->name, 0, expr->sort);
  return expect_all(typing, expr, 0,
                    fresh(typing, expr->kind >= EXPR_LAMBDA ? TYPE_UNKNOWN : TYPE_TRUTH));
}

// A shared part is inferred each time, since an earlier result may have been undone.
static Type *infer(Typing *typing, const Expr *expr) {
  Type *type = infer_own(typing, expr);
  MapValue *slot = map_insert(typing->arena, &typing->nodes, KEY_OF(expr), NULL);
  if (!slot->pointer) {
    slot->pointer = type;
  } else if (!unify(typing, slot->pointer, type) && !typing->clash) {
    typing->clash = expr;
    typing->complaint =
        text_format(typing->arena, "%s is used at two types", expr_text(typing->arena, expr).data);
  }
  return slot->pointer;
}

bool typing_add(Typing *typing, const Expr *formula) {
  typing->trail.count = 0;
  typing->clash = NULL;
  expect(typing, formula, fresh(typing, TYPE_TRUTH));
  while (typing->clash && typing->trail.count)
    vec_pop(&typing->trail)->same = NULL;
  return !typing->clash;
}

const Type *typing_of(const Typing *typing, const Expr *expr) {
  return type_resolve(map_find(&typing->nodes, KEY_OF(expr))->constant);
}

const Type *typing_of_variable(const Typing *typing, Text name) {
  const MapValue *found =
      map_find(&typing->symbols, text_format(typing->arena, "0 %.*s", TEXT_ARGS(name)));
  return type_resolve(*(Type *const *)found->constant);
}
