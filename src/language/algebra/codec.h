// Terms, laws and claims as JSON, for certificates. Each reader checks all that it takes, so what
// it returns is well formed over its signature, and within the limits of nesting and size.
#pragma once

#include "language/algebra/law.h"
#include "support/json/json.h"

// A stored term has at most this many symbols, and its variables' indices are smaller.
enum {
  LARGEST_STORED_TERM = 1 << 16
};

// A string in Polish notation. Variables are numerals, and symbols are a, b, ... z, ba, bb, ... by
// their place in the signature: x ◇ (y ◇ x) is "a 0 a 1 0".
Json term_to_json(Arena *arena, const Term *term);
const Term *term_from_json(Arena *arena, const Signature *signature, const Json *json); // or NULL

// An array of terms: the two sides of each premise, then those of the conclusion or a null.
Json law_to_json(Arena *arena, const Law *law);
bool law_from_json(Arena *arena, const Signature *signature, const Json *json, Law *law);

// [[name, arity], ...]
Json signature_to_json(Arena *arena, const Signature *signature);
const Signature *signature_from_json(Arena *arena, const Json *json); // or NULL

// {"signature", "hypotheses", "goals"}, with at least one goal.
Json claim_to_json(Arena *arena, const Claim *claim);
bool claim_from_json(Arena *arena, const Json *json, Claim *claim);
