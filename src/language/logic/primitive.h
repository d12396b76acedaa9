// The functions and predicates to which ProofIR gives a meaning here. docs/logic.md describes them.
#pragma once

#include "support/base/text.h"

typedef enum {
  OP_NOT,
  OP_AND,
  OP_OR,
  OP_IMPLIES,
  OP_IF,
  OP_APPLY,
  OP_FILTER,
  OP_MAP,

  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_AT_MOST,
  OP_GREATER,
  OP_AT_LEAST,

  OP_IS_BOOL,
  OP_IS_INT,
  OP_IS_REAL,
  OP_IS_STRING,
  OP_IS_LIST,
  OP_IS_RECORD,
  OP_IS_EMPTY,

  OP_ADD,
  OP_SUBTRACT,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_QUOTIENT,
  OP_REMAINDER,
  OP_POWER,
  OP_NEGATE,
  OP_FLOOR,
  OP_MINIMUM,
  OP_MAXIMUM,
  OP_SUM,

  OP_SET,
  OP_LIST,
  OP_RANGE,
  OP_ELEMENTS,
  OP_MEMBER,
  OP_SUBSET,
  OP_UNION,
  OP_INTERSECTION,
  OP_DIFFERENCE,
  OP_SIZE,
  OP_AT,
  OP_CONCATENATE,

  OP_RECORD,
  OP_FIELD,
  OP_HAS,
  OP_KEYS,
  OP_VALUES,

  OP_STARTS_WITH,
  OP_ENDS_WITH,
  OP_CONTAINS,
  OP_MATCHES,

  OP_RESOLVE,
  OP_RESOLVES,
  OP_CIDS,
  OP_REACHABLE,

  OP_BITS_NOT,
  OP_BITS_NEGATE,
  OP_BITS_AND,
  OP_BITS_OR,
  OP_BITS_XOR,
  OP_BITS_ADD,
  OP_BITS_SUBTRACT,
  OP_BITS_MULTIPLY,
  OP_BITS_DIVIDE,
  OP_BITS_REMAINDER,
  OP_BITS_SIGNED_DIVIDE,
  OP_BITS_SIGNED_REMAINDER,
  OP_BITS_SIGNED_MODULO,
  OP_BITS_SHIFT_LEFT,
  OP_BITS_SHIFT_RIGHT,
  OP_BITS_SIGNED_SHIFT_RIGHT,

  OP_BITS_LESS,
  OP_BITS_AT_MOST,
  OP_BITS_GREATER,
  OP_BITS_AT_LEAST,
  OP_BITS_SIGNED_LESS,
  OP_BITS_SIGNED_AT_MOST,
  OP_BITS_SIGNED_GREATER,
  OP_BITS_SIGNED_AT_LEAST,

  OP_BITS_CONCATENATE,
  OP_BITS_EXTRACT, // (high, low, bits), as SMT-LIB orders them
  OP_BITS_ZERO_EXTEND,
  OP_BITS_SIGN_EXTEND,

  OP_COUNT,
} Primitive;

// Primitives of one family are evaluated, and mostly typed, alike.
typedef enum {
  FAMILY_CONTROL, // those that do not simply evaluate their arguments first
  FAMILY_COMPARISON,
  FAMILY_TEST,
  FAMILY_ARITHMETIC,
  FAMILY_COLLECTION,
  FAMILY_RECORD,
  FAMILY_STRING,
  FAMILY_REFERENCE,
  FAMILY_BITS_ARITHMETIC,
  FAMILY_BITS_COMPARISON,
  FAMILY_BITS_RESHAPING,
} PrimitiveFamily;

enum {
  VARIADIC = -1 // no most arguments
};

typedef struct {
  const char *name;     // in ProofIR
  const char *smt_name; // of the SMT-LIB function that means the same, or NULL
  PrimitiveFamily family;
  int least, most; // arguments
  bool is_predicate;
} PrimitiveInfo;

extern const PrimitiveInfo PRIMITIVES[OP_COUNT];

// OP_COUNT if there is none.
Primitive primitive_named(Text name);
Primitive primitive_in_smt(Text name);
bool primitive_takes(Primitive primitive, size_t argument_count);
