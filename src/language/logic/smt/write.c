// Writes typed formulas for a solver.
#include "language/logic/smt/write.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"

enum {
  MOST_UNROLLED = 64, // cases of a quantifier
  MOST_POWER = 16,
};

typedef struct {
  Text code;
  const Type *type;
  bool is_integer; // of sort Int; other numbers are of sort Real
} Term;

static const Type TRUTH = {.kind = TYPE_TRUTH}, NUMBER = {.kind = TYPE_NUMBER};

static Term term_of(SmtWriter *writer, const Expr *expr);

static Text format(SmtWriter *writer, const char *pattern, ...) PRINTF_LIKE(2, 3);
static Text format(SmtWriter *writer, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const Text text = text_vformat(writer->typing->arena, pattern, arguments);
  va_end(arguments);
  return text;
}

static Term truth(Text code) {
  return (Term){code, .type = &TRUTH};
}

static const char *code_of(SmtWriter *writer, Term term, bool as_integer) {
  return term.is_integer && !as_integer ? format(writer, "(to_real %s)", term.code.data).data
                                        : term.code.data;
}

static const char *sort_of(SmtWriter *writer, const Type *type, bool is_integer) {
  static const char *const names[] = {
      [TYPE_TRUTH] = "Bool", [TYPE_NUMBER] = "Real", [TYPE_STRING] = "String", [TYPE_NAMED] = NULL};
  Arena *arena = writer->typing->arena;
  type = type_resolve(type);
  if (names[type->kind])
    return is_integer ? "Int" : names[type->kind];
  MapValue *slot = map_insert(arena, &writer->sorts, type_text(arena, type), NULL);
  if (!slot->constant) {
    slot->constant = format(writer, "T%zu", writer->sorts.count).data;
    buffer_printf(&writer->declarations, "(declare-sort %s 0)\n", (const char *)slot->constant);
  }
  return slot->constant;
}

static Term uninterpreted(SmtWriter *writer, Text name, const Term *args, size_t count,
                          Term result) {
  Arena *arena = writer->typing->arena;
  Buffer sorts = {.arena = arena}, codes = {.arena = arena};
  for (size_t i = 0; i < count; i++) {
    buffer_printf(&sorts, " %s", sort_of(writer, args[i].type, false));
    buffer_printf(&codes, " %s", code_of(writer, args[i], false));
  }
  const Text rank = format(writer, "(%s) %s", buffer_text(&sorts).data,
                           sort_of(writer, result.type, result.is_integer));
  MapValue *slot = map_insert(arena, &writer->symbols,
                              format(writer, "%s %.*s", rank.data, TEXT_ARGS(name)), NULL);
  if (!slot->number) {
    slot->number = writer->symbols.count;
    buffer_printf(&writer->declarations, "(declare-fun s%zu %s)\n", writer->symbols.count,
                  rank.data);
  }
  result.code =
      format(writer, count ? "(s%zu%s)" : "s%zu%s", (size_t)slot->number, buffer_text(&codes).data);
  return result;
}

static Term abstracted(SmtWriter *writer, const char *name, const Term *args, size_t count,
                       Term result) {
  writer->is_inexact = true;
  return uninterpreted(writer, format(writer, "#%s", name), args, count, result);
}

static Term combined(SmtWriter *writer, const char *op, const Term *args, size_t count,
                     const Type *type) {
  bool are_integers = strcmp(op, "/") != 0;
  for (size_t i = 0; i < count; i++)
    are_integers &= args[i].is_integer || args[i].type->kind == TYPE_TRUTH;
  Buffer out = {.arena = writer->typing->arena};
  buffer_printf(&out, "(%s", op);
  for (size_t i = 0; i < count; i++)
    buffer_printf(&out, " %s", code_of(writer, args[i], are_integers));
  buffer_add_byte(&out, ')');
  return (Term){buffer_text(&out), type, are_integers && type->kind == TYPE_NUMBER};
}

static Term pair(SmtWriter *writer, const char *op, Term left, Term right) {
  return combined(writer, op, (Term[]){left, right}, 2, &TRUTH);
}

static Term negated(SmtWriter *writer, Term formula) {
  return combined(writer, "not", &formula, 1, &TRUTH);
}

static Term number_term(SmtWriter *writer, Number number) {
  Arena *arena = writer->typing->arena;
  if (number_sign(number) < 0) {
    const Term size = number_term(writer, number_negate(arena, number));
    return combined(writer, "-", &size, 1, &NUMBER);
  }
  if (!number_is_integer(number))
    return combined(writer, "/",
                    (Term[]){number_term(writer, number_numerator(arena, number)),
                             number_term(writer, number_denominator(arena, number))},
                    2, &NUMBER);
  Buffer digits = {.arena = arena};
  number_write(&digits, number);
  return (Term){buffer_text(&digits), &NUMBER, true};
}

static Term constant_term(SmtWriter *writer, Value value, const Type *type) {
  enum {
    LAST_SMT_CHARACTER = 0x2FFFF
  };
  Buffer out = {.arena = writer->typing->arena};
  if (value.kind == VALUE_NUMBER && type->kind == TYPE_NUMBER)
    return number_term(writer, value.number);
  if (value.kind == VALUE_BOOLEAN && type->kind == TYPE_TRUTH)
    return truth(text_of(value.boolean ? "true" : "false"));
  bool is_written = value.kind == VALUE_STRING && type->kind == TYPE_STRING;
  for (size_t at = 0; is_written && at < value.text.size;) {
    const int32_t character = utf8_next(value.text, &at);
    is_written = character <= LAST_SMT_CHARACTER;
    buffer_printf(
        &out, character >= ' ' && character <= '~' && !strchr("\"\\", character) ? "%c" : "\\u{%x}",
        character);
  }
  if (is_written)
    return (Term){format(writer, "\"%s\"", buffer_text(&out).data), .type = type};
  out.size = 0;
  const Json json = value_to_json(out.arena, value);
  json_write(&out, &json);
  buffer_printf(&out, "%d", value.kind);
  return abstracted(writer, buffer_text(&out).data, NULL, 0, (Term){.type = type});
}

static Term with_variable(SmtWriter *writer, const Expr *binder, Term value, const Expr *body) {
  Arena *arena = writer->typing->arena;
  const void *outer = map_insert(arena, &writer->bound, binder->name, NULL)->constant;
  map_find(&writer->bound, binder->name)->constant = &value;
  const Term result = term_of(writer, body);
  map_find(&writer->bound, binder->name)->constant = outer;
  return result;
}

static size_t listed_count(const Expr *collection) {
  if (collection->kind == EXPR_CONSTANT && value_is_collection(collection->value))
    return collection->value.compound->count;
  return expr_is(collection, OP_SET) || expr_is(collection, OP_LIST) ? collection->count : SIZE_MAX;
}

static Term listed_item(SmtWriter *writer, const Expr *collection, size_t index) {
  if (collection->kind != EXPR_CONSTANT)
    return term_of(writer, collection->args[index]);
  return constant_term(writer, collection->value.compound->items[index],
                       type_resolve(typing_of(writer->typing, collection)->element));
}

static Term member(SmtWriter *writer, Term item, const Expr *collection) {
  const Expr *const *args = collection->args;
  const size_t count = listed_count(collection);
  if (count != SIZE_MAX) {
    Buffer out = {.arena = writer->typing->arena};
    for (size_t i = 0; i < count; i++)
      buffer_printf(&out, " %s",
                    pair(writer, "=", item, listed_item(writer, collection, i)).code.data);
    return truth(format(writer, "(or false false%s)", buffer_text(&out).data));
  }
  switch (collection->kind == EXPR_PRIMITIVE ? collection->op : OP_COUNT) {
  case OP_UNION:
  case OP_INTERSECTION:
    return pair(writer, collection->op == OP_UNION ? "or" : "and", member(writer, item, args[0]),
                member(writer, item, args[1]));
  case OP_DIFFERENCE:
    return pair(writer, "and", member(writer, item, args[0]),
                negated(writer, member(writer, item, args[1])));
  case OP_FILTER:
    return pair(writer, "and", member(writer, item, args[0]),
                with_variable(writer, args[1], item, expr_body(args[1])));
  case OP_RANGE:
    return pair(writer, "and", truth(format(writer, "(is_int %s)", code_of(writer, item, false))),
                combined(writer,
                         "<=", (Term[]){term_of(writer, args[0]), item, term_of(writer, args[1])},
                         3, &TRUTH));
  default:
    return abstracted(writer, "member", (Term[]){item, term_of(writer, collection)}, 2,
                      truth((Text){}));
  }
}

static Term enter_quantifier(SmtWriter *writer, const Type *type, bool is_integer) {
  return (Term){format(writer, "v%zu", writer->quantifier_depth++), type_resolve(type), is_integer};
}

static Term leave_quantifier(SmtWriter *writer, const char *quantifier, Term variable, Term body) {
  writer->quantifier_depth--;
  return truth(format(writer, "(%s ((%s %s)) %s)", quantifier, variable.code.data,
                      sort_of(writer, variable.type, variable.is_integer), body.code.data));
}

// That each member of the first is one of the second, which may be NULL for the empty set.
static Term included(SmtWriter *writer, const Expr *part, const Expr *whole) {
  const Term item = enter_quantifier(writer, typing_of(writer->typing, part)->element, false);
  return leave_quantifier(writer, "forall", item,
                          pair(writer, "=>", member(writer, item, part),
                               whole ? member(writer, item, whole) : truth(TEXT("false"))));
}

// The cases of `∀x∈{…}` or `∃x∈{…}`, if they are few.
static bool unrolled(SmtWriter *writer, const Expr *binder, Term *result) {
  const Expr *body = expr_body(binder);
  const bool is_universal = binder->kind == EXPR_FOR_ALL;
  if (binder->kind == EXPR_EXISTS_UNIQUE || !expr_is(body, is_universal ? OP_IMPLIES : OP_AND) ||
      !body->count)
    return false;
  const Expr *guard = body->args[0];
  if (!expr_is(guard, OP_MEMBER) || !expr_is_variable(guard->args[0]) ||
      !text_equal(guard->args[0]->name, binder->name) ||
      listed_count(guard->args[1]) > MOST_UNROLLED || guard->args[1]->kind != EXPR_CONSTANT ||
      binder->sort->kind == SORT_INT || writer->typing->arena->bytes > LIMIT_DOCUMENT_BYTES)
    return false;
  Buffer out = {.arena = writer->typing->arena};
  for (size_t i = 0; i < listed_count(guard->args[1]); i++)
    buffer_printf(
        &out, " %s",
        with_variable(writer, binder, listed_item(writer, guard->args[1], i), body).code.data);
  *result = truth(format(writer, "(%s%s)", is_universal ? "and true true" : "or false false",
                         buffer_text(&out).data));
  return true;
}

static Term quantified(SmtWriter *writer, const Expr *binder) {
  Term body;
  if (unrolled(writer, binder, &body))
    return body;
  const Type *type = typing_of_variable(writer->typing, binder->name);
  const Term variable = enter_quantifier(writer, type, binder->sort->kind == SORT_INT);
  body = with_variable(writer, binder, variable, expr_body(binder));
  if (binder->kind == EXPR_EXISTS_UNIQUE) {
    const Term other = enter_quantifier(writer, type, variable.is_integer);
    const Term is_same = pair(writer, "=>", with_variable(writer, binder, other, expr_body(binder)),
                              pair(writer, "=", other, variable));
    body = pair(writer, "and", body, leave_quantifier(writer, "forall", other, is_same));
  }
  return leave_quantifier(writer, binder->kind == EXPR_FOR_ALL ? "forall" : "exists", variable,
                          body);
}

static Term shown(SmtWriter *writer, const Expr *expr, Term term) {
  Arena *arena = writer->typing->arena;
  bool is_new = !strstr(term.code.data, " v") && term.type->kind >= TYPE_TRUTH &&
                term.type->kind <= TYPE_STRING;
  if (is_new)
    map_insert(arena, &writer->seen, term.code, &is_new);
  if (is_new) {
    const Text name = format(writer, "shown%zu", writer->shown.count);
    vec_push(arena, &writer->shown, (SmtShown){name, expr_text(arena, expr)});
    buffer_printf(&writer->declarations, "(define-fun %s () %s %s)\n", name.data,
                  sort_of(writer, term.type, term.is_integer), term.code.data);
  }
  return term;
}

static Term chosen(SmtWriter *writer, Term condition, Term then, Term otherwise) {
  return combined(writer, "ite", (Term[]){condition, then, otherwise}, 3, then.type);
}

static Term power(SmtWriter *writer, Term base, int64_t exponent) {
  Term factors[MOST_POWER + 2] = {number_term(writer, number_of(1)),
                                  number_term(writer, number_of(1))};
  for (int64_t i = 0; i < exponent; i++)
    factors[i + 2] = base;
  return combined(writer, "*", factors, (size_t)exponent + 2, &NUMBER);
}

static Term magnitude(SmtWriter *writer, Term number) {
  return chosen(writer, pair(writer, "<", number, number_term(writer, number_of(0))),
                combined(writer, "-", &number, 1, &NUMBER), number);
}

static Term size(SmtWriter *writer, Term measured) {
  if (measured.type->kind == TYPE_STRING)
    return (Term){format(writer, "(str.len %s)", measured.code.data), &NUMBER, true};
  // What is of no known type may be a number, whose size need not be whole.
  const Term result = {.type = &NUMBER, .is_integer = measured.type->kind == TYPE_COLLECTION};
  return magnitude(writer, measured.type->kind == TYPE_NUMBER
                               ? measured
                               : abstracted(writer, "size", &measured, 1, result));
}

static Term applied(SmtWriter *writer, const Expr *expr, const Term *args, const Type *type) {
  const Primitive op = expr->op;
  const Value last = expr->count ? expr_body(expr)->value : (Value){};
  const PrimitiveInfo *info = &PRIMITIVES[op];
  if (op == OP_FIELD && last.kind == VALUE_STRING)
    return shown(writer, expr,
                 uninterpreted(writer, format(writer, ".%.*s", TEXT_ARGS(last.text)), args, 1,
                               (Term){.type = type}));
  if (op == OP_IS_INT || op == OP_FLOOR)
    return (Term){format(writer, "(%s %s)", info->smt_name, code_of(writer, args[0], false)), type,
                  op == OP_FLOOR};
  if (op == OP_SIZE)
    return shown(writer, expr, size(writer, args[0]));
  if (op == OP_POWER && last.kind == VALUE_NUMBER && !last.number.large &&
      (uint64_t)last.number.small <= MOST_POWER)
    return power(writer, args[0], last.number.small);
  if ((op == OP_MINIMUM || op == OP_MAXIMUM) && expr->count == 2)
    return chosen(writer, pair(writer, op == OP_MINIMUM ? "<" : ">", args[0], args[1]), args[0],
                  args[1]);
  if (op == OP_STARTS_WITH || op == OP_ENDS_WITH)
    return pair(writer, op == OP_STARTS_WITH ? "str.prefixof" : "str.suffixof", args[1], args[0]);
  if (op == OP_NEGATE || (op == OP_CONCATENATE && type->kind == TYPE_STRING))
    return combined(writer, op == OP_NEGATE ? "-" : "str.++", args, expr->count, type);
  if ((op == OP_AND || op == OP_OR) && expr->count < 2)
    return expr->count ? args[0] : truth(text_of(op == OP_AND ? "true" : "false"));
  const bool needs_integers = op == OP_QUOTIENT || op == OP_REMAINDER;
  if (info->smt_name && info->family < FAMILY_BITS_ARITHMETIC &&
      !(needs_integers && !(args[0].is_integer && args[1].is_integer)))
    return combined(writer, info->smt_name, args, expr->count, type);
  if ((op == OP_IS_BOOL && args[0].type->kind == TYPE_TRUTH) ||
      (op == OP_IS_REAL && args[0].type->kind == TYPE_NUMBER) ||
      (op == OP_IS_STRING && args[0].type->kind == TYPE_STRING))
    return truth(TEXT("true"));
  // Otherwise, whether a value is of some type, or has some field, is free to be either.
  if (info->family == FAMILY_TEST || op == OP_HAS)
    return uninterpreted(writer, format(writer, "#%s", info->name), args, expr->count,
                         (Term){.type = type});
  return abstracted(writer, info->name, args, expr->count, (Term){.type = type});
}

static bool is_built_set(const Expr *expr) {
  return expr->kind == EXPR_PRIMITIVE
             ? expr->op == OP_SET || (expr->op >= OP_UNION && expr->op <= OP_DIFFERENCE)
             : expr->value.kind == VALUE_SET;
}

static Term term_of(SmtWriter *writer, const Expr *expr) {
  const Type *type = typing_of(writer->typing, expr);
  const Expr *const *parts = expr->args;
  if (expr->kind == EXPR_CONSTANT)
    return constant_term(writer, expr->value, type);
  if (expr->kind >= EXPR_LAMBDA) // each use is apart from every other, as it may hold variables
    return abstracted(writer, format(writer, "function%zu", writer->symbols.count).data, NULL, 0,
                      (Term){.type = type});
  if (expr_is_binder(expr))
    return quantified(writer, expr);
  const MapValue *bound = expr_is_variable(expr) ? map_find(&writer->bound, expr->name) : NULL;
  if (bound && bound->constant)
    return *(const Term *)bound->constant;
  if (expr_is(expr, OP_MEMBER))
    return member(writer, term_of(writer, parts[0]), parts[1]);
  if (expr_is(expr, OP_SUBSET) ||
      (expr_is(expr, OP_IS_EMPTY) && typing_of(writer->typing, parts[0])->element))
    return included(writer, parts[0], expr->count > 1 ? parts[1] : NULL);
  if ((expr_is(expr, OP_EQUAL) || expr_is(expr, OP_NOT_EQUAL)) &&
      (is_built_set(parts[0]) || is_built_set(parts[1]))) {
    const Term same = pair(writer, "and", included(writer, parts[0], parts[1]),
                           included(writer, parts[1], parts[0]));
    return expr->op == OP_EQUAL ? same : negated(writer, same);
  }
  Term *args = NEW_ARRAY(writer->typing->arena, Term, expr->count + 1);
  bool holds_function = false;
  for (size_t i = 0; i < expr->count; i++) {
    args[i] = term_of(writer, parts[i]);
    holds_function |= parts[i]->kind >= EXPR_LAMBDA;
  }
  writer->has_failed |= holds_function && writer->quantifier_depth;
  if (expr->kind == EXPR_PRIMITIVE)
    return applied(writer, expr, args, type);
  const MapValue *declared =
      writer->typing->declared ? map_find(writer->typing->declared, expr->name) : NULL;
  const Sort *sort = declared ? declared->constant : &ANY_SORT;
  const bool is_function = sort->kind == SORT_FUNCTION && sort->count == expr->count + 1;
  const Term result = {.type = type,
                       .is_integer = is_function ? sort->parts[expr->count]->kind == SORT_INT
                                                 : sort->kind == SORT_INT && !expr->count};
  return shown(writer, expr, uninterpreted(writer, expr->name, args, expr->count, result));
}

bool smt_assert(SmtWriter *writer, const Expr *formula, size_t label) {
  writer->declarations.arena = writer->assertions.arena = writer->typing->arena;
  writer->has_failed = false;
  const Term term = term_of(writer, formula);
  if (!writer->has_failed)
    buffer_printf(&writer->assertions, "(assert (! %s :named a%zu))\n", term.code.data, label);
  return !writer->has_failed;
}

Text smt_script(SmtWriter *writer) {
  return format(writer, "(set-logic ALL)\n%.*s%.*s(check-sat)\n", (int)writer->declarations.size,
                writer->declarations.size ? writer->declarations.data : "",
                (int)writer->assertions.size,
                writer->assertions.size ? writer->assertions.data : "");
}
