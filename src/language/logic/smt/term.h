// SMT-LIB's terms as ProofIR.
#pragma once

#include "language/logic/expr.h"
#include "language/logic/smt/sexp.h"
#include "support/base/map.h"

typedef struct {
  Arena *arena;
  Map declared; // the names that are not built in
} SmtReader;

// What belongs to a theory that ProofIR lacks becomes a symbol with no value.
const Expr *smt_term(SmtReader *reader, const Sexp *term);
// The term as a function of the sorted variables, which may be NULL.
const Expr *smt_function(SmtReader *reader, const Sexp *variables, const Sexp *term);
const Sort *smt_sort(Arena *arena, const Sexp *sort);
