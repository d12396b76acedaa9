// The S-expressions of SMT-LIB 2.6.
#pragma once

#include "support/base/diagnostic.h"

typedef enum {
  SEXP_WORD,   // a symbol, keyword or number
  SEXP_QUOTED, // |a symbol|
  SEXP_STRING,
  SEXP_LIST,
} SexpKind;

typedef struct Sexp Sexp;
struct Sexp {
  SexpKind kind;
  Text text; // without bars or quotes; a string's escapes are as they were written
  Span span;
  VEC(Sexp) parts;
};

// All the expressions of a text, as one list that borrows from it. NULL on an error.
const Sexp *sexp_read(Arena *arena, Text text, Diagnostics *diagnostics);
// Without comments, so that the reader of the result sees just what we saw.
void sexp_write(Buffer *out, const Sexp *sexp);

// Each takes NULL, and then answers NULL or false.
const Sexp *sexp_at(const Sexp *list, size_t index);
bool sexp_is(const Sexp *sexp, const char *word);
bool sexp_starts(const Sexp *list, const char *word);
