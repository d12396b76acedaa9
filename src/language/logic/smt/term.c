// Reads terms of the core theory, arithmetic, bit vectors and the simplest of strings.
#include "language/logic/smt/term.h"

#include <ctype.h>

#include "support/base/utf8.h"

enum {
  MOST_DISTINCT = 200 // operands, of which every pair is compared
};

static const Expr *unknown(Arena *arena) {
  return expr_variable(arena, TEXT("|a term of another theory|"));
}

static bool small_index(const Sexp *sexp, int64_t *index) {
  return sexp && text_to_integer(sexp->text, index) && *index >= 0 && *index <= LIMIT_NUMBER_BITS;
}

const Sort *smt_sort(Arena *arena, const Sexp *sort) {
  int64_t width;
  if (sexp_is(sexp_at(sort, 1), "BitVec") && small_index(sexp_at(sort, 2), &width))
    return sort_bits(arena, (uint32_t)width);
  return sort_named(arena, sort && sort->kind != SEXP_LIST && !text_is(sort->text, "Json")
                               ? sort->text
                               : TEXT("|"));
}

static const Expr *bits(Arena *arena, Text digits, int base, size_t width) {
  Value value = {.kind = VALUE_BITS, .width = (uint32_t)width};
  if (width > LIMIT_NUMBER_BITS)
    return unknown(arena);
  mpz_t integer;
  const bool is_read = mpz_init_set_str(integer, text_copy(arena, digits).data, base) == 0;
  mpz_fdiv_r_2exp(integer, integer, width);
  number_from_integer(arena, integer, &value.number);
  mpz_clear(integer);
  return is_read ? expr_constant(arena, value) : unknown(arena);
}

// The length of a \u escape at the start of the text, or 0.
static size_t read_escape(Text text, int32_t *character) {
  enum {
    PLAIN_DIGITS = 4,
    MOST_DIGITS = 5
  };
  const bool is_braced = text_starts_with(text, "\\u{");
  const size_t first = strlen("\\u") + is_braced,
               most = first + (is_braced ? MOST_DIGITS : PLAIN_DIGITS);
  size_t end = first;
  for (*character = 0; end < MIN(text.size, most) && isxdigit((unsigned char)text.data[end]); end++)
    *character = *character * 16 + (text.data[end] <= '9' ? text.data[end] - '0'
                                                          : tolower(text.data[end]) - 'a' + 10);
  const bool is_whole =
      is_braced ? end > first && text_starts_with(text_from(text, end), "}") : end == most;
  return text_starts_with(text, "\\u") && is_whole ? end + is_braced : 0;
}

static Text unescaped(Arena *arena, Text text) {
  Buffer out = {.arena = arena};
  while (text.size) {
    int32_t character;
    const size_t length = read_escape(text, &character);
    if (length)
      utf8_add(&out, character);
    else
      buffer_add_byte(&out, *text.data);
    text = text_from(text, length ? length : 1 + (*text.data == '"'));
  }
  return buffer_text(&out);
}

static const Expr *read_leaf(Arena *arena, const Sexp *leaf) {
  const Text text = leaf->text, digits = text_from(text, 2);
  Number number;
  if (leaf->kind == SEXP_STRING)
    return expr_string(arena, unescaped(arena, text));
  if (leaf->kind == SEXP_QUOTED)
    return expr_variable(arena, text);
  if (text_is(text, "true") || text_is(text, "false"))
    return expr_boolean(arena, text_is(text, "true"));
  if (text_starts_with(text, "#x") || text_starts_with(text, "#b"))
    return text.data[1] == 'x' ? bits(arena, digits, 16, 4 * digits.size)
                               : bits(arena, digits, 2, digits.size);
  return number_read(arena, text, &number) ? expr_constant(arena, value_number(number))
                                           : expr_variable(arena, text);
}

static const Expr *bound(SmtReader *reader, ExprKind kind, const Sexp *variables,
                         const Expr *body) {
  for (size_t i = variables ? variables->parts.count : 0; i-- > 0;) {
    const Sexp *variable = sexp_at(variables, i);
    if (variable->parts.count != 2 || expr_is_oversized(body))
      return unknown(reader->arena);
    body = expr_binder(
        reader->arena, kind, sexp_at(variable, 0)->text,
        kind == EXPR_LAMBDA ? &ANY_SORT : smt_sort(reader->arena, sexp_at(variable, 1)), body);
  }
  return body;
}

const Expr *smt_function(SmtReader *reader, const Sexp *variables, const Sexp *term) {
  return bound(reader, EXPR_LAMBDA, variables, smt_term(reader, term));
}

// The bindings of a let are made side by side, as the arguments of a function are.
static const Expr *read_let(SmtReader *reader, const Sexp *bindings, const Sexp *body) {
  Exprs call = {};
  vec_push(reader->arena, &call, smt_function(reader, bindings, body));
  VEC_EACH (binding, bindings->parts)
    vec_push(reader->arena, &call, smt_term(reader, sexp_at(binding, 1)));
  return call.count > 1 ? expr_primitive(reader->arena, OP_APPLY, call.items, call.count)
                        : call.items[0];
}

static const Expr *compared(Arena *arena, Primitive op, Exprs args) {
  Exprs pairs = {};
  if (op == OP_NOT_EQUAL && args.count > MOST_DISTINCT)
    return unknown(arena);
  for (size_t i = 1; i < args.count; i++)
    for (size_t j = op == OP_NOT_EQUAL ? 0 : i - 1; j < i; j++)
      vec_push(arena, &pairs, expr_binary(arena, op, args.items[j], args.items[i]));
  return expr_all(arena, pairs.items, pairs.count);
}

static const Expr *built_in(Arena *arena, Text name, Exprs args) {
  static const struct {
    const char *name;
    size_t count;
    Primitive op;
  } others[] = {{"-", 1, OP_NEGATE},
                {"abs", 1, OP_SIZE},
                {"str.len", 1, OP_SIZE},
                {"to_real", 1, OP_ADD},
                {"xor", 2, OP_NOT_EQUAL}};
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (args.count == others[i].count && text_is(name, others[i].name))
      return expr_primitive(arena, others[i].op, args.items, args.count);
  if (args.count == 2 && (text_is(name, "str.prefixof") || text_is(name, "str.suffixof")))
    return expr_binary(arena, text_is(name, "str.prefixof") ? OP_STARTS_WITH : OP_ENDS_WITH,
                       args.items[1], args.items[0]);
  const Primitive op = text_is(name, "str.++") ? OP_CONCATENATE : primitive_in_smt(name);
  if (op != OP_COUNT && PRIMITIVES[op].family == FAMILY_COMPARISON)
    return compared(arena, op, args);
  if (op == OP_IMPLIES && args.count > 2)
    return expr_binary(arena, op, expr_all(arena, args.items, args.count - 1), vec_last(&args));
  return op != OP_COUNT && primitive_takes(op, args.count)
             ? expr_primitive(arena, op, args.items, args.count)
             : unknown(arena);
}

const Expr *smt_term(SmtReader *reader, const Sexp *term) {
  Arena *arena = reader->arena;
  const Sexp *head = sexp_at(term, 0), *first = sexp_at(term, 1), *second = sexp_at(term, 2);
  int64_t width;
  if (!first)
    return term && term->kind != SEXP_LIST ? read_leaf(arena, term) : unknown(arena);
  if (sexp_is(head, "!") || sexp_is(head, "as"))
    return smt_term(reader, first);
  if (sexp_is(head, "let"))
    return read_let(reader, first, second);
  if (sexp_is(head, "forall") || sexp_is(head, "exists"))
    return bound(reader, sexp_is(head, "forall") ? EXPR_FOR_ALL : EXPR_EXISTS, first,
                 smt_term(reader, second));
  if (sexp_is(head, "_"))
    return text_starts_with(first->text, "bv") && small_index(second, &width)
               ? bits(arena, text_from(first->text, 2), 10, (size_t)width)
               : unknown(arena);
  Exprs args = {};
  const bool is_indexed = sexp_starts(head, "_") && sexp_at(head, 1);
  for (size_t i = 2; is_indexed && i < head->parts.count; i++)
    vec_push(arena, &args, smt_term(reader, sexp_at(head, i)));
  for (size_t i = 1; i < term->parts.count; i++)
    vec_push(arena, &args, smt_term(reader, sexp_at(term, i)));
  const Text name = (is_indexed ? sexp_at(head, 1) : head)->text;
  return map_find(&reader->declared, name) ? expr_call(arena, name, args.items, args.count)
                                           : built_in(arena, name, args);
}
