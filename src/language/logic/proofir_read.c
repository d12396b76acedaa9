// Reads ProofIR's JSON form. Every node is a closed object that is tagged by `kind`.
#include "language/logic/proofir.h"

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
} Reader;

typedef const Expr *ReadExpr(Reader *reader, const Json *json);

enum {
  MOST_MEMBERS = 3 // beside `kind`
};

static const char BIG_INTEGER_PREFIX[] = "bigint:";

PRINTF_LIKE(3, 4)
static void *refuse(Reader *reader, const Json *json, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  diagnose_va(reader->diagnostics, SEVERITY_ERROR, "proofir", (Span){json->offset, 1}, format,
              arguments);
  va_end(arguments);
  return NULL;
}

static Text kind_of(const Json *json) {
  return json_as_text(json_get(json, "kind"));
}

// Checks that the node has these members beside `kind`, and no others.
static bool has_exactly(Reader *reader, const Json *json, const char *const names[MOST_MEMBERS]) {
  size_t count = 0;
  for (; count < MOST_MEMBERS && names[count]; count++)
    if (!json_get(json, names[count]))
      return refuse(reader, json, "a node of kind \"%.*s\" needs \"%s\"", TEXT_ARGS(kind_of(json)),
                    names[count]);
  if (json->count != count + 1)
    return refuse(reader, json, "a node of kind \"%.*s\" has %zu member%s beside \"kind\", not %u",
                  TEXT_ARGS(kind_of(json)), count, plural(count), json->count - 1);
  return true;
}

static bool read_name(Reader *reader, const Json *json, const char *key, Text *name) {
  *name = json_as_text(json_get(json, key));
  return name->size > 0 || refuse(reader, json, "\"%s\" must be a string that is not empty", key);
}

static const Json *read_array(Reader *reader, const Json *json, const char *key) {
  const Json *array = json_get(json, key);
  return json_is(array, JSON_ARRAY) ? array : refuse(reader, json, "\"%s\" must be an array", key);
}

// Sorts

static const Sort *read_sort(Reader *reader, const Json *json);

// The sorts in the array `key`, followed by `last` if that is given.
static const Sort *read_compound_sort(Reader *reader, const Json *json, SortKind kind,
                                      const char *key, const Json *last) {
  const Json *array = read_array(reader, json, key);
  if (!array)
    return NULL;
  size_t count = array->count + (last != NULL);
  const Sort **parts = NEW_ARRAY(reader->arena, const Sort *, count);
  for (size_t i = 0; i < count; i++) {
    parts[i] = read_sort(reader, i < array->count ? &array->items[i] : last);
    if (!parts[i])
      return NULL;
  }
  return sort_compound(reader->arena, kind, parts, count);
}

static const Sort *read_record_sort(Reader *reader, const Json *json) {
  const Json *object = json_get(json, "fields");
  if (!json_is(object, JSON_OBJECT))
    return refuse(reader, json, "\"fields\" must be an object");
  Text *fields = NEW_ARRAY(reader->arena, Text, object->count);
  const Sort **parts = NEW_ARRAY(reader->arena, const Sort *, object->count);
  for (size_t i = 0; i < object->count; i++) {
    fields[i] = object->members[i].key;
    parts[i] = read_sort(reader, &object->members[i].value);
    if (!parts[i])
      return NULL;
  }
  return sort_record(reader->arena, fields, parts, object->count);
}

static const Sort *read_named_sort(Reader *reader, const Json *json, SortKind kind) {
  Sort *sort = NEW(reader->arena, Sort);
  sort->kind = kind;
  if (!read_name(reader, json, "name", &sort->name))
    return NULL;
  if (kind != SORT_DEPENDENT)
    return kind == SORT_NAMED ? sort_named(reader->arena, sort->name) : sort;
  Text *variable = NEW(reader->arena, Text);
  const Sort **index = NEW(reader->arena, const Sort *);
  sort->fields = variable;
  sort->parts = index;
  sort->count = 1;
  *index = read_sort(reader, json_get(json, "indexSort"));
  return *index && read_name(reader, json, "indexVar", variable) ? sort : NULL;
}

static const Sort *read_sort_parts(Reader *reader, const Json *json, SortKind kind) {
  int64_t width;
  const Sort *element;
  switch (kind) {
  case SORT_BITS:
    if (!json_as_integer(json_get(json, "width"), &width) || width < 1 || width > LIMIT_NUMBER_BITS)
      return refuse(reader, json, "\"width\" must be from 1 to %d", LIMIT_NUMBER_BITS);
    return sort_bits(reader->arena, (uint32_t)width);
  case SORT_SET:
  case SORT_LIST:
    element = read_sort(reader, json_get(json, "element"));
    return element ? sort_collection(reader->arena, kind, element) : NULL;
  case SORT_TUPLE:
    return read_compound_sort(reader, json, kind, "elements", NULL);
  case SORT_FUNCTION:
    return read_compound_sort(reader, json, kind, "args", json_get(json, "return"));
  case SORT_RECORD:
    return read_record_sort(reader, json);
  default:
    return read_named_sort(reader, json, kind);
  }
}

static const Sort *read_sort(Reader *reader, const Json *json) {
  static const struct {
    const char *tag;
    SortKind kind;
    const char *members[MOST_MEMBERS];
  } SHAPES[] = {
      {"primitive", SORT_NAMED, {"name"}},
      {"bitvec", SORT_BITS, {"width"}},
      {"set", SORT_SET, {"element"}},
      {"list", SORT_LIST, {"element"}},
      {"tuple", SORT_TUPLE, {"elements"}},
      {"record", SORT_RECORD, {"fields"}},
      {"function", SORT_FUNCTION, {"args", "return"}},
      {"dependent", SORT_DEPENDENT, {"name", "indexVar", "indexSort"}},
      {"region", SORT_REGION, {"name"}},
  };
  for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
    if (text_is(kind_of(json), SHAPES[i].tag))
      return has_exactly(reader, json, SHAPES[i].members)
                 ? read_sort_parts(reader, json, SHAPES[i].kind)
                 : NULL;
  return refuse(reader, json, "expected a sort, such as {\"kind\":\"primitive\",\"name\":\"Int\"}");
}

// Terms and formulas

static ReadExpr read_term, read_formula;

static bool read_each(Reader *reader, const Json *json, const char *key, ReadExpr *read,
                      Exprs *results) {
  const Json *array = read_array(reader, json, key);
  for (size_t i = 0; i < json_length(array); i++) {
    vec_push(reader->arena, results, read(reader, &array->items[i]));
    if (!vec_last(results))
      return false;
  }
  return array != NULL;
}

static const Expr *read_variable(Reader *reader, const Json *json) {
  Text name;
  return read_name(reader, json, "name", &name) ? expr_variable(reader->arena, name) : NULL;
}

static bool fits_bits(Number number, uint32_t width) {
  mpz_t integer;
  mpz_init(integer);
  number_to_integer(number, integer);
  bool fits = mpz_sgn(integer) >= 0 && mpz_sizeinbase(integer, 2) <= width;
  mpz_clear(integer);
  return fits && number_is_integer(number);
}

static const Expr *read_constant(Reader *reader, const Json *json) {
  const Sort *sort = read_sort(reader, json_get(json, "sort"));
  if (!sort)
    return NULL;
  Value value;
  bool valid = value_from_json(reader->arena, json_get(json, "value"), &value);
  if (valid && value.kind == VALUE_STRING && (sort_is_numeric(sort) || sort->kind == SORT_BITS)) {
    bool prefixed = text_starts_with(value.text, BIG_INTEGER_PREFIX);
    Text digits = text_from(value.text, prefixed ? strlen(BIG_INTEGER_PREFIX) : 0);
    value.kind = VALUE_NUMBER;
    valid = number_read(reader->arena, digits, &value.number);
  }
  if (valid && sort->kind == SORT_BITS && value.kind == VALUE_NUMBER &&
      fits_bits(value.number, sort->width))
    value = (Value){.kind = VALUE_BITS, .width = sort->width, .number = value.number};
  if (!valid || (sort->kind != SORT_NAMED && !value_has_sort(value, sort)))
    return refuse(reader, json, "the value is no constant of the sort %s",
                  sort_text(reader->arena, sort).data);
  return expr_make(reader->arena, (Expr){.kind = EXPR_CONSTANT, .value = value, .sort = sort});
}

static const Expr *use_primitive(Reader *reader, const Json *json, Primitive op, Exprs args) {
  if (!primitive_takes(op, args.count))
    return refuse(reader, json, "\"%s\" cannot take %zu argument%s", PRIMITIVES[op].name,
                  args.count, plural(args.count));
  return expr_primitive(reader->arena, op, args.items, args.count);
}

static ExprKind quantifier_named(Text name) {
  if (text_is(name, "forall"))
    return EXPR_FOR_ALL;
  if (text_is(name, "exists"))
    return EXPR_EXISTS;
  return text_is(name, "choice") ? EXPR_EXISTS_UNIQUE : EXPR_SYMBOL;
}

// An `atomic` formula or a `ctor` term.
static const Expr *read_application(Reader *reader, const Json *json) {
  Text name;
  Exprs args = {};
  if (!read_name(reader, json, "name", &name) || !read_each(reader, json, "args", read_term, &args))
    return NULL;
  if (args.count == 0 && (text_is(name, "true") || text_is(name, "false")))
    return expr_boolean(reader->arena, text_is(name, "true"));
  // Inside a term, a quantifier is a constructor that is applied to a λ.
  const Expr *lambda = args.count == 1 && args.items[0]->kind == EXPR_LAMBDA ? args.items[0] : NULL;
  if (lambda && quantifier_named(name) != EXPR_SYMBOL)
    return expr_binder(reader->arena, quantifier_named(name), lambda->name, lambda->sort,
                       expr_body(lambda));
  Primitive op = primitive_named(name);
  return op == OP_COUNT ? expr_call(reader->arena, name, args.items, args.count)
                        : use_primitive(reader, json, op, args);
}

static const Expr *read_connective(Reader *reader, const Json *json) {
  Exprs operands = {};
  if (!read_each(reader, json, "operands", read_formula, &operands))
    return NULL;
  Primitive op = primitive_named(kind_of(json));
  if ((op == OP_AND || op == OP_OR) && operands.count < 2)
    return refuse(reader, json, "\"%s\" needs two operands or more", PRIMITIVES[op].name);
  return use_primitive(reader, json, op, operands);
}

static const Expr *read_binder(Reader *reader, const Json *json, ExprKind kind,
                               const char *name_key, const char *sort_key) {
  Text name;
  if (!read_name(reader, json, name_key, &name))
    return NULL;
  const Sort *sort = read_sort(reader, json_get(json, sort_key));
  ReadExpr *read = kind == EXPR_LAMBDA ? read_term : read_formula;
  const Expr *body = sort ? read(reader, json_get(json, "body")) : NULL;
  return body ? expr_binder(reader->arena, kind, name, sort, body) : NULL;
}

static const Expr *read_quantifier(Reader *reader, const Json *json) {
  ExprKind kind = quantifier_named(kind_of(json));
  return read_binder(reader, json, kind, kind == EXPR_EXISTS_UNIQUE ? "varName" : "name", "sort");
}

static const Expr *read_lambda(Reader *reader, const Json *json) {
  return read_binder(reader, json, EXPR_LAMBDA, "paramName", "paramSort");
}

static const Expr *read_let(Reader *reader, const Json *json) {
  const Json *bindings = read_array(reader, json, "bindings");
  const Expr *result = bindings ? read_term(reader, json_get(json, "body")) : NULL;
  for (size_t i = json_length(bindings); result && i-- > 0;) {
    const Json *binding = &bindings->items[i];
    const Json *bound = json_get(binding, "boundTerm");
    Text name;
    if (!bound)
      return refuse(reader, binding, "a binding needs \"name\" and \"boundTerm\"");
    const Expr *value = read_name(reader, binding, "name", &name) ? read_term(reader, bound) : NULL;
    result = value ? expr_let(reader->arena, name, value, result) : NULL;
  }
  return result;
}

static const Expr *read_substitution(Reader *reader, const Json *json) {
  Text name;
  if (!read_name(reader, json, "var", &name))
    return NULL;
  const Expr *term = read_term(reader, json_get(json, "term"));
  const Expr *target = term ? read_formula(reader, json_get(json, "target")) : NULL;
  return target ? expr_let(reader->arena, name, term, target) : NULL;
}

static const Expr *read_schema_application(Reader *reader, const Json *json) {
  Text name;
  Exprs args = {};
  if (!read_name(reader, json, "fn", &name) ||
      !read_each(reader, json, "args", read_formula, &args))
    return NULL;
  return expr_call(reader->arena, name, args.items, args.count);
}

static const Expr *read_node(Reader *reader, const Json *json, bool is_formula) {
  static const struct {
    const char *tag;
    bool is_formula;
    ReadExpr *read;
    const char *members[MOST_MEMBERS];
  } SHAPES[] = {
      {"var", false, read_variable, {"name"}},
      {"const", false, read_constant, {"value", "sort"}},
      {"ctor", false, read_application, {"name", "args"}},
      {"lambda", false, read_lambda, {"paramName", "paramSort", "body"}},
      {"let", false, read_let, {"bindings", "body"}},
      {"atomic", true, read_application, {"name", "args"}},
      {"and", true, read_connective, {"operands"}},
      {"or", true, read_connective, {"operands"}},
      {"not", true, read_connective, {"operands"}},
      {"implies", true, read_connective, {"operands"}},
      {"forall", true, read_quantifier, {"name", "sort", "body"}},
      {"exists", true, read_quantifier, {"name", "sort", "body"}},
      {"choice", true, read_quantifier, {"varName", "sort", "body"}},
      {"substitute", true, read_substitution, {"target", "term", "var"}},
      {"apply", true, read_schema_application, {"fn", "args"}},
  };
  for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
    if (SHAPES[i].is_formula != is_formula || !text_is(kind_of(json), SHAPES[i].tag))
      continue;
    const Expr *expr =
        has_exactly(reader, json, SHAPES[i].members) ? SHAPES[i].read(reader, json) : NULL;
    if (expr && expr_is_oversized(expr))
      return refuse(reader, json, "the formula is past the limit of size or nesting");
    return expr ? expr_at(reader->arena, expr, (Span){json->offset, 1}) : NULL;
  }
  return refuse(reader, json,
                is_formula
                    ? "expected a formula: an object whose \"kind\" is atomic, and, or, not, "
                      "implies, forall, exists, choice, substitute or apply"
                    : "expected a term: an object whose \"kind\" is var, const, ctor, lambda "
                      "or let");
}

static const Expr *read_term(Reader *reader, const Json *json) {
  return read_node(reader, json, false);
}

static const Expr *read_formula(Reader *reader, const Json *json) {
  return json->kind == JSON_BOOLEAN ? expr_boolean(reader->arena, json->boolean)
                                    : read_node(reader, json, true);
}

const Expr *proofir_read_formula(Arena *arena, const Json *json, Diagnostics *diagnostics) {
  return read_formula(&(Reader){arena, diagnostics}, json);
}

const Sort *proofir_read_sort(Arena *arena, const Json *json, Diagnostics *diagnostics) {
  return read_sort(&(Reader){arena, diagnostics}, json);
}
