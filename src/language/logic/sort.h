// The sorts of ProofIR.
#pragma once

#include "support/base/buffer.h"

typedef enum {
  SORT_ANY, // every value; type inference replaces it
  SORT_BOOL,
  SORT_INT,
  SORT_REAL,
  SORT_STRING,
  SORT_NAMED,     // uninterpreted, such as Ref
  SORT_BITS,      // of `width` bits
  SORT_SET,       // of parts[0]
  SORT_LIST,      // of parts[0]
  SORT_TUPLE,     // of its parts
  SORT_RECORD,    // whose `fields`, in bytewise order, have the sorts `parts`
  SORT_FUNCTION,  // from all parts but the last, to the last
  SORT_DEPENDENT, // `name`, indexed by the variable fields[0] of sort parts[0]
  SORT_REGION,
  SORT_UNKNOWN, // a variable of type inference
} SortKind;

typedef struct Sort Sort;
struct Sort {
  SortKind kind;
  uint32_t width;
  Text name;
  size_t count;
  const Sort *const *parts;
  const Text *fields;
  const Sort **solution; // of an unknown: where inference keeps what it turned out to be
};

extern const Sort ANY_SORT, BOOL_SORT, INT_SORT, REAL_SORT, STRING_SORT;

// Bool, Int, Real, String, Json (which is ANY_SORT), or else an uninterpreted sort.
const Sort *sort_named(Arena *arena, Text name);
const Sort *sort_bits(Arena *arena, uint32_t width);
// A set or a list.
const Sort *sort_collection(Arena *arena, SortKind kind, const Sort *element);
// A tuple or a function. Borrows the parts.
const Sort *sort_compound(Arena *arena, SortKind kind, const Sort *const *parts, size_t count);
// The fields are distinct, and in any order.
const Sort *sort_record(Arena *arena, const Text *fields, const Sort *const *parts, size_t count);

// Looks through solved unknowns.
const Sort *sort_resolve(const Sort *sort);
bool sort_equal(const Sort *a, const Sort *b);
bool sort_is_numeric(const Sort *sort);
// The sort of a record's field, or NULL.
const Sort *sort_field(const Sort *record, Text field);

// For people: ℤ, 𝒫(𝕊), ⟨id:𝕊⟩.
Text sort_text(Arena *arena, const Sort *sort);
