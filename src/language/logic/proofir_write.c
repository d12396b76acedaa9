// Writes ProofIR's JSON form, which keeps terms and formulas apart where Expr does not.
#include "language/logic/proofir.h"

#define LARGEST_SAFE_INTEGER ((INT64_C(1) << 53) - 1)

typedef Json WriteExpr(Arena *arena, const Expr *expr);

static const char *const QUANTIFIERS[] = {
    [EXPR_FOR_ALL] = "forall", [EXPR_EXISTS] = "exists", [EXPR_EXISTS_UNIQUE] = "choice"};

static Json node(Arena *arena, const char *kind, const char *key, Json value) {
  Json json = json_object();
  json_set(arena, &json, "kind", json_string(kind));
  json_set(arena, &json, key, value);
  return json;
}

static Json with(Arena *arena, Json json, const char *key, Json value) {
  json_set(arena, &json, key, value);
  return json;
}

static Json only(Arena *arena, Json item) {
  Json array = json_array();
  json_push(arena, &array, item);
  return array;
}

static Json write_parts(Arena *arena, const Sort *sort, size_t count) {
  Json parts = sort->fields ? json_object() : json_array();
  for (size_t i = 0; i < count; i++) {
    Json part = proofir_write_sort(arena, sort->parts[i]);
    if (sort->fields)
      json_add(arena, &parts, sort->fields[i], part);
    else
      json_push(arena, &parts, part);
  }
  return parts;
}

Json proofir_write_sort(Arena *arena, const Sort *sort) {
  sort = sort_resolve(sort);
  Json json;
  switch (sort->kind) {
  case SORT_BITS:
    return node(arena, "bitvec", "width", json_integer(arena, sort->width));
  case SORT_SET:
  case SORT_LIST:
    return node(arena, sort->kind == SORT_SET ? "set" : "list", "element",
                proofir_write_sort(arena, sort->parts[0]));
  case SORT_TUPLE:
    return node(arena, "tuple", "elements", write_parts(arena, sort, sort->count));
  case SORT_RECORD:
    return node(arena, "record", "fields", write_parts(arena, sort, sort->count));
  case SORT_FUNCTION:
    json = node(arena, "function", "args", write_parts(arena, sort, sort->count - 1));
    return with(arena, json, "return", proofir_write_sort(arena, sort->parts[sort->count - 1]));
  case SORT_DEPENDENT:
    json = node(arena, "dependent", "name", json_text(sort->name));
    json = with(arena, json, "indexVar", json_text(sort->fields[0]));
    return with(arena, json, "indexSort", proofir_write_sort(arena, sort->parts[0]));
  default:
    return node(arena, sort->kind == SORT_REGION ? "region" : "primitive", "name",
                json_text(sort->name));
  }
}

static const Sort *sort_of_constant(Arena *arena, const Expr *constant) {
  if (constant->sort)
    return constant->sort;
  if (constant->value.kind == VALUE_BITS)
    return sort_bits(arena, constant->value.width);
  static const Sort *const CANDIDATES[] = {&BOOL_SORT, &INT_SORT, &REAL_SORT, &STRING_SORT};
  for (size_t i = 0; i < COUNT_OF(CANDIDATES); i++)
    if (value_has_sort(constant->value, CANDIDATES[i]))
      return CANDIDATES[i];
  return &ANY_SORT;
}

static Json write_constant(Arena *arena, const Expr *constant) {
  Json value = value_to_json(arena, constant->value);
  const Sort *sort = sort_of_constant(arena, constant);
  Number number = constant->value.number;
  if (value.kind == JSON_NUMBER && (sort_is_numeric(sort) || sort->kind == SORT_BITS) &&
      (number.large || number.small > LARGEST_SAFE_INTEGER || number.small < -LARGEST_SAFE_INTEGER))
    value = json_text(text_format(arena, "%s%.*s", number_is_integer(number) ? "bigint:" : "",
                                  TEXT_ARGS(value.text)));
  return with(arena, node(arena, "const", "value", value), "sort", proofir_write_sort(arena, sort));
}

static Json write_each(Arena *arena, const Expr *expr, WriteExpr *write) {
  Json array = json_array();
  for (size_t i = 0; i < expr->count; i++)
    json_push(arena, &array, write(arena, expr->args[i]));
  return array;
}

static Json application(Arena *arena, const char *kind, Text name, Json args) {
  return with(arena, node(arena, kind, "name", json_text(name)), "args", args);
}

static Json write_term(Arena *arena, const Expr *term);

static Json write_application(Arena *arena, const char *kind, const Expr *expr) {
  Text name = expr->kind == EXPR_PRIMITIVE ? text_of(PRIMITIVES[expr->op].name) : expr->name;
  return application(arena, kind, name, write_each(arena, expr, write_term));
}

static Json write_term(Arena *arena, const Expr *term) {
  if (term->kind == EXPR_CONSTANT)
    return write_constant(arena, term);
  if (expr_is_variable(term))
    return node(arena, "var", "name", json_text(term->name));
  if (!expr_is_binder(term))
    return write_application(arena, "ctor", term);
  Json body = write_term(arena, expr_body(term));
  if (term->kind == EXPR_LET) {
    Json binding = with(arena, json_object(), "name", json_text(term->name));
    binding = with(arena, binding, "boundTerm", write_term(arena, term->args[0]));
    return with(arena, node(arena, "let", "bindings", only(arena, binding)), "body", body);
  }
  Json lambda = node(arena, "lambda", "paramName", json_text(term->name));
  lambda = with(arena, lambda, "paramSort", proofir_write_sort(arena, term->sort));
  lambda = with(arena, lambda, "body", body);
  return term->kind == EXPR_LAMBDA
             ? lambda
             : application(arena, "ctor", text_of(QUANTIFIERS[term->kind]), only(arena, lambda));
}

static bool is_connective(const Expr *formula) {
  return expr_is(formula, OP_NOT) || expr_is(formula, OP_IMPLIES) ||
         ((expr_is(formula, OP_AND) || expr_is(formula, OP_OR)) && formula->count >= 2);
}

Json proofir_write_formula(Arena *arena, const Expr *formula) {
  Json json;
  if (formula->value.kind == VALUE_BOOLEAN)
    return application(arena, "atomic", text_of(formula->value.boolean ? "true" : "false"),
                       json_array());
  if (is_connective(formula))
    return node(arena, PRIMITIVES[formula->op].name, "operands",
                write_each(arena, formula, proofir_write_formula));
  if (formula->kind == EXPR_SYMBOL || formula->kind == EXPR_PRIMITIVE)
    return write_application(arena, "atomic", formula);
  if (formula->kind == EXPR_CONSTANT || formula->kind == EXPR_LAMBDA)
    return write_application(arena, "atomic",
                             expr_binary(arena, OP_EQUAL, formula, expr_boolean(arena, true)));
  Json body = proofir_write_formula(arena, expr_body(formula));
  if (formula->kind == EXPR_LET) {
    json = node(arena, "substitute", "var", json_text(formula->name));
    json = with(arena, json, "term", write_term(arena, formula->args[0]));
    return with(arena, json, "target", body);
  }
  json = node(arena, QUANTIFIERS[formula->kind],
              formula->kind == EXPR_EXISTS_UNIQUE ? "varName" : "name", json_text(formula->name));
  json = with(arena, json, "sort", proofir_write_sort(arena, formula->sort));
  return with(arena, json, "body", body);
}
