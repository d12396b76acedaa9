// What ProofIR terms stand for. Values are small, immutable and passed by value; their parts live
// in an arena.
#pragma once

#include "language/logic/number.h"
#include "language/logic/sort.h"
#include "support/json/json.h"

typedef enum {
  VALUE_NULL,
  VALUE_BOOLEAN,
  VALUE_NUMBER,
  VALUE_STRING,
  VALUE_BITS,    // `number`, read without sign, in `width` bits
  VALUE_ELEMENT, // of an uninterpreted sort, told apart by its `text`
  VALUE_LIST,
  VALUE_SET,    // its items are in order and distinct
  VALUE_RECORD, // its keys are in order and distinct
  VALUE_FUNCTION,
} ValueKind;

typedef struct Compound Compound;
typedef struct Closure Closure;

// A zeroed Value is null.
typedef struct {
  ValueKind kind;
  uint32_t width;
  union {
    bool boolean;
    Number number;
    Text text;
    const Compound *compound;
    const Closure *closure;
  };
} Value;

struct Compound {
  size_t count;
  const Value *items;
  const Text *keys; // of a record
  uint64_t weight;  // see value_weight
  uint32_t depth;
  bool holds_function;
};

typedef struct {
  Text key;
  Value value;
} Field;

static inline Value value_boolean(bool boolean) {
  return (Value){.kind = VALUE_BOOLEAN, .boolean = boolean};
}

static inline Value value_number(Number number) {
  return (Value){.kind = VALUE_NUMBER, .number = number};
}

static inline Value value_integer(int64_t integer) {
  return value_number(number_of(integer));
}

static inline Value value_string(Text text) {
  return (Value){.kind = VALUE_STRING, .text = text};
}

static inline bool value_is_collection(Value value) {
  return value.kind == VALUE_LIST || value.kind == VALUE_SET;
}

static inline bool value_is_compound(Value value) {
  return value_is_collection(value) || value.kind == VALUE_RECORD;
}

// These three take over the array, and may reorder it. A set's items must be comparable, and a
// record's keys distinct.
Value value_list(Arena *arena, const Value *items, size_t count);
Value value_set(Arena *arena, Value *items, size_t count);
Value value_record(Arena *arena, Field *fields, size_t count);

// False for a function, and for what holds one.
bool value_is_comparable(Value value);
// A total order on comparable values, in which equal values and only those compare as 0.
int value_compare(Value a, Value b);
// The work of walking the whole value, in ticks.
uint64_t value_weight(Value value);
bool value_has_sort(Value value, const Sort *sort);

bool value_set_has(Value set, Value item);
// The value of a record's field, or NULL; also for what is no record.
const Value *value_field(Value record, Text key);

// Borrows the strings. False if a number is past LIMIT_NUMBER_BITS.
bool value_from_json(Arena *arena, const Json *json, Value *value);
// Sets become arrays. What JSON cannot hold exactly, such as 1/3, becomes a string.
Json value_to_json(Arena *arena, Value value);
// For people. A long value is cut short with an ellipsis.
void value_write(Buffer *out, Value value);
