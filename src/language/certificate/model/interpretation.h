// What every countermodel with numbered elements shares: the value of a term, and the assignment
// under which a goal fails.
#pragma once

#include "language/certificate/certificate.h"

enum {
  LARGEST_ARITY = 16 // of a symbol in such a model
};

// A value for each variable of a law.
typedef const int64_t *Assignment;

// A meaning for each symbol of a signature.
typedef struct {
  const void *model;
  // False if the value is too large to compute. The arguments are elements of the model.
  bool (*apply)(const void *model, uint32_t symbol, uint32_t arity, const int64_t *arguments,
                int64_t *value);
} Interpretation;

bool signature_is_interpretable(const Signature *signature); // no arity is past LARGEST_ARITY

// False if the value is too large to compute.
bool term_value(const Interpretation *meaning, const Term *term, Assignment values, int64_t *value);
// Whether every premise is seen to hold there, and the conclusion to fail.
bool law_fails_at(const Interpretation *meaning, const Law *law, Assignment values);

// Reads an integer from `least` to `most`.
bool integer_from_json(const Json *json, int64_t least, int64_t most, int64_t *value);

// One assignment for each goal of the claim. Reading gives NULL unless each has its goal's length.
Json assignments_to_json(Arena *arena, const Claim *claim, const Assignment *assignments);
const Assignment *assignments_from_json(Arena *arena, const Claim *claim, const Json *json);
// The assignments of the goals in these places.
const Assignment *assignments_narrow(Arena *arena, const Assignment *assignments,
                                     const size_t *goals, size_t count);

// Writes the line that says how the law fails under these values, without its indent.
void failure_write(Buffer *out, const Interpretation *meaning, const Signature *signature,
                   const Law *law, Assignment values);
// The values by the names of their variables.
Json assignment_to_object(Arena *arena, const Signature *signature, const Law *law,
                          Assignment values);
