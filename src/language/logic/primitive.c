// The table of primitives.
#include "language/logic/primitive.h"

const PrimitiveInfo PRIMITIVES[OP_COUNT] = {
    [OP_NOT] = {"not", "not", FAMILY_CONTROL, 1, 1, true},
    [OP_AND] = {"and", "and", FAMILY_CONTROL, 0, VARIADIC, true},
    [OP_OR] = {"or", "or", FAMILY_CONTROL, 0, VARIADIC, true},
    [OP_IMPLIES] = {"implies", "=>", FAMILY_CONTROL, 2, 2, true},
    [OP_IF] = {"ite", "ite", FAMILY_CONTROL, 3, 3, false},
    [OP_APPLY] = {"call", NULL, FAMILY_CONTROL, 2, VARIADIC, false},
    [OP_FILTER] = {"filter", NULL, FAMILY_CONTROL, 2, 2, false},
    [OP_MAP] = {"map", NULL, FAMILY_CONTROL, 2, 2, false},

    [OP_EQUAL] = {"=", "=", FAMILY_COMPARISON, 2, 2, true},
    [OP_NOT_EQUAL] = {"≠", "distinct", FAMILY_COMPARISON, 2, 2, true},
    [OP_LESS] = {"<", "<", FAMILY_COMPARISON, 2, 2, true},
    [OP_AT_MOST] = {"≤", "<=", FAMILY_COMPARISON, 2, 2, true},
    [OP_GREATER] = {">", ">", FAMILY_COMPARISON, 2, 2, true},
    [OP_AT_LEAST] = {"≥", ">=", FAMILY_COMPARISON, 2, 2, true},

    [OP_IS_BOOL] = {"is_bool", NULL, FAMILY_TEST, 1, 1, true},
    [OP_IS_INT] = {"is_int", "is_int", FAMILY_TEST, 1, 1, true},
    [OP_IS_REAL] = {"is_real", NULL, FAMILY_TEST, 1, 1, true},
    [OP_IS_STRING] = {"is_string", NULL, FAMILY_TEST, 1, 1, true},
    [OP_IS_LIST] = {"is_list", NULL, FAMILY_TEST, 1, 1, true},
    [OP_IS_RECORD] = {"is_record", NULL, FAMILY_TEST, 1, 1, true},
    [OP_IS_EMPTY] = {"is_empty", NULL, FAMILY_TEST, 1, 1, true},

    [OP_ADD] = {"+", "+", FAMILY_ARITHMETIC, 1, VARIADIC, false},
    [OP_SUBTRACT] = {"-", "-", FAMILY_ARITHMETIC, 2, VARIADIC, false},
    [OP_MULTIPLY] = {"*", "*", FAMILY_ARITHMETIC, 1, VARIADIC, false},
    [OP_DIVIDE] = {"/", "/", FAMILY_ARITHMETIC, 2, VARIADIC, false},
    [OP_QUOTIENT] = {"div", "div", FAMILY_ARITHMETIC, 2, VARIADIC, false},
    [OP_REMAINDER] = {"mod", "mod", FAMILY_ARITHMETIC, 2, 2, false},
    [OP_POWER] = {"pow", NULL, FAMILY_ARITHMETIC, 2, 2, false},
    [OP_NEGATE] = {"neg", NULL, FAMILY_ARITHMETIC, 1, 1, false},
    [OP_FLOOR] = {"floor", "to_int", FAMILY_ARITHMETIC, 1, 1, false},
    [OP_MINIMUM] = {"min", NULL, FAMILY_ARITHMETIC, 1, VARIADIC, false},
    [OP_MAXIMUM] = {"max", NULL, FAMILY_ARITHMETIC, 1, VARIADIC, false},
    [OP_SUM] = {"sum", NULL, FAMILY_ARITHMETIC, 1, 1, false},

    [OP_SET] = {"set", NULL, FAMILY_COLLECTION, 0, VARIADIC, false},
    [OP_LIST] = {"list", NULL, FAMILY_COLLECTION, 0, VARIADIC, false},
    [OP_RANGE] = {"range", NULL, FAMILY_COLLECTION, 2, 2, false},
    [OP_ELEMENTS] = {"elements", NULL, FAMILY_COLLECTION, 1, 1, false},
    [OP_MEMBER] = {"member", NULL, FAMILY_COLLECTION, 2, 2, true},
    [OP_SUBSET] = {"subset", NULL, FAMILY_COLLECTION, 2, 2, true},
    [OP_UNION] = {"union", NULL, FAMILY_COLLECTION, 2, 2, false},
    [OP_INTERSECTION] = {"intersection", NULL, FAMILY_COLLECTION, 2, 2, false},
    [OP_DIFFERENCE] = {"difference", NULL, FAMILY_COLLECTION, 2, 2, false},
    [OP_SIZE] = {"size", NULL, FAMILY_COLLECTION, 1, 1, false},
    [OP_AT] = {"at", NULL, FAMILY_COLLECTION, 2, 2, false},
    [OP_CONCATENATE] = {"concat", NULL, FAMILY_COLLECTION, 2, VARIADIC, false},

    [OP_RECORD] = {"record", NULL, FAMILY_RECORD, 0, VARIADIC, false},
    [OP_FIELD] = {"field", NULL, FAMILY_RECORD, 2, 2, false},
    [OP_HAS] = {"has", NULL, FAMILY_RECORD, 2, 2, true},
    [OP_KEYS] = {"keys", NULL, FAMILY_RECORD, 1, 1, false},
    [OP_VALUES] = {"values", NULL, FAMILY_RECORD, 1, 1, false},

    [OP_STARTS_WITH] = {"starts_with", NULL, FAMILY_STRING, 2, 2, true},
    [OP_ENDS_WITH] = {"ends_with", NULL, FAMILY_STRING, 2, 2, true},
    [OP_CONTAINS] = {"contains", "str.contains", FAMILY_STRING, 2, 2, true},
    [OP_MATCHES] = {"matches", NULL, FAMILY_STRING, 2, 2, true},

    [OP_RESOLVE] = {"resolve", NULL, FAMILY_REFERENCE, 1, 1, false},
    [OP_RESOLVES] = {"resolves", NULL, FAMILY_REFERENCE, 1, 1, true},
    [OP_CIDS] = {"cids", NULL, FAMILY_REFERENCE, 1, 1, false},
    [OP_REACHABLE] = {"reachable", NULL, FAMILY_REFERENCE, 1, 1, false},

    [OP_BITS_NOT] = {"bvnot", "bvnot", FAMILY_BITS_ARITHMETIC, 1, 1, false},
    [OP_BITS_NEGATE] = {"bvneg", "bvneg", FAMILY_BITS_ARITHMETIC, 1, 1, false},
    [OP_BITS_AND] = {"bvand", "bvand", FAMILY_BITS_ARITHMETIC, 2, VARIADIC, false},
    [OP_BITS_OR] = {"bvor", "bvor", FAMILY_BITS_ARITHMETIC, 2, VARIADIC, false},
    [OP_BITS_XOR] = {"bvxor", "bvxor", FAMILY_BITS_ARITHMETIC, 2, VARIADIC, false},
    [OP_BITS_ADD] = {"bvadd", "bvadd", FAMILY_BITS_ARITHMETIC, 2, VARIADIC, false},
    [OP_BITS_SUBTRACT] = {"bvsub", "bvsub", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_MULTIPLY] = {"bvmul", "bvmul", FAMILY_BITS_ARITHMETIC, 2, VARIADIC, false},
    [OP_BITS_DIVIDE] = {"bvudiv", "bvudiv", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_REMAINDER] = {"bvurem", "bvurem", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_SIGNED_DIVIDE] = {"bvsdiv", "bvsdiv", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_SIGNED_REMAINDER] = {"bvsrem", "bvsrem", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_SIGNED_MODULO] = {"bvsmod", "bvsmod", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_SHIFT_LEFT] = {"bvshl", "bvshl", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_SHIFT_RIGHT] = {"bvlshr", "bvlshr", FAMILY_BITS_ARITHMETIC, 2, 2, false},
    [OP_BITS_SIGNED_SHIFT_RIGHT] = {"bvashr", "bvashr", FAMILY_BITS_ARITHMETIC, 2, 2, false},

    [OP_BITS_LESS] = {"bvult", "bvult", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_AT_MOST] = {"bvule", "bvule", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_GREATER] = {"bvugt", "bvugt", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_AT_LEAST] = {"bvuge", "bvuge", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_SIGNED_LESS] = {"bvslt", "bvslt", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_SIGNED_AT_MOST] = {"bvsle", "bvsle", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_SIGNED_GREATER] = {"bvsgt", "bvsgt", FAMILY_BITS_COMPARISON, 2, 2, true},
    [OP_BITS_SIGNED_AT_LEAST] = {"bvsge", "bvsge", FAMILY_BITS_COMPARISON, 2, 2, true},

    [OP_BITS_CONCATENATE] = {"bvconcat", "concat", FAMILY_BITS_RESHAPING, 2, VARIADIC, false},
    [OP_BITS_EXTRACT] = {"bvextract", "extract", FAMILY_BITS_RESHAPING, 3, 3, false},
    [OP_BITS_ZERO_EXTEND] = {"bvzero_extend", "zero_extend", FAMILY_BITS_RESHAPING, 2, 2, false},
    [OP_BITS_SIGN_EXTEND] = {"bvsign_extend", "sign_extend", FAMILY_BITS_RESHAPING, 2, 2, false},
};

Primitive primitive_named(Text name) {
  Primitive primitive = 0;
  while (primitive < OP_COUNT && !text_is(name, PRIMITIVES[primitive].name))
    primitive++;
  return primitive;
}

Primitive primitive_in_smt(Text name) {
  for (Primitive primitive = 0; primitive < OP_COUNT; primitive++)
    if (PRIMITIVES[primitive].smt_name && text_is(name, PRIMITIVES[primitive].smt_name))
      return primitive;
  return OP_COUNT;
}

bool primitive_takes(Primitive primitive, size_t argument_count) {
  const PrimitiveInfo *info = &PRIMITIVES[primitive];
  return argument_count >= (size_t)info->least &&
         (info->most == VARIADIC || argument_count <= (size_t)info->most);
}
