// The invariants of the grammar conformance protocol: formulas over a parsed `body` and over what
// it references. A set is immutable once made, so threads may share it.
#pragma once

#include "language/logic/explain.h"

typedef struct {
  Text name;
  const Expr *formula;
} Invariant;

typedef struct Invariants Invariants;

// Borrows the array.
const Invariants *invariants_make(Arena *arena, const Invariant *list, size_t count);

// Reads one ProofIR formula, an array of them, or an object with such an array as `invariants`.
// An item of the array may be {"name": …, "formula": …}. NULL after an error was reported.
const Invariants *invariants_from_json(Arena *arena, const Json *json, Diagnostics *diagnostics);

// The set as ProofIR, in the last of those forms.
Json invariants_to_json(Arena *arena, const Invariants *invariants);

typedef enum {
  INVARIANTS_HOLD,
  INVARIANTS_VIOLATED, // one is false, or is undefined on this body, as for a missing field
  INVARIANTS_MISSING_REFERENCE,
  INVARIANTS_UNSUPPORTED,
  INVARIANTS_OUT_OF_FUEL, // the budget's state says which limit
} InvariantsStatus;

// Unless they all hold, the rest is about the first one that does not.
typedef struct {
  InvariantsStatus status;
  Text name;
  Text message; // names the invariant, the part that fails and the values that break it
  Facts facts;  // those values
} InvariantsResult;

// The result lives in `arena`. A violation is reported in preference to any other failure.
InvariantsResult invariants_check(const Invariants *invariants, Arena *arena, const Json *body,
                                  CidResolver resolver, Budget *budget);
