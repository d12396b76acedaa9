// Laws as people write them: `x = y*(x*y)`, `x*x' = 1`, `f(x,y) = f(y,x)`, `0 != 1`,
// `x*y = x*z -> y = z`, or a law's number.
#pragma once

#include "language/algebra/law.h"
#include "support/base/diagnostic.h"

// How tightly a binary symbol binds when it is written between its arguments.
typedef enum {
  BINDS_NOT_INFIX,
  BINDS_AS_SUM,
  BINDS_AS_PRODUCT
} Binding;

Binding symbol_binding(Text name);

// The laws of one claim share a reader, and so a signature.
typedef struct {
  Arena *arena;
  Signature *signature; // gains each new symbol; put the names of constants here first
  Diagnostics *diagnostics;
} LawReader;

// Reads one law, with its variables numbered in order of first appearance. On an error, whose span
// is counted as if `text` began at `offset`, returns false.
bool law_read(const LawReader *reader, Text text, size_t offset, Law *law);

// The usual name of a variable: x, y, z, w, u, v, then x6, x7 and so on, with underscores added
// if the signature has a constant of that name.
void variable_write(Buffer *out, const Signature *signature, uint32_t index);
// `names` names the variables, or is NULL for the usual names.
void term_write(Buffer *out, const Signature *signature, const char *const *names,
                const Term *term);
void law_write(Buffer *out, const Signature *signature, const Law *law);
Text law_text(Arena *arena, const Signature *signature, const Law *law); // ends with a NUL
// `HYPOTHESIS; HYPOTHESIS => GOAL`, for the first goal.
void claim_write(Buffer *out, const Claim *claim);
