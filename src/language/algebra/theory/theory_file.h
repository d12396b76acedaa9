// The files of other provers: TPTP's CNF and FOF, with Twee's infix operators, and the input of
// Prover9 and Mace4. What is not a Horn clause of equations is refused by name.
#pragma once

#include "language/algebra/numbering.h"
#include "support/base/diagnostic.h"

typedef enum {
  DIALECT_NONE,
  DIALECT_TPTP,
  DIALECT_PROVER9,
} TheoryDialect;

// By the first line that is no comment.
TheoryDialect theory_dialect(Text line);

typedef struct {
  Claim claim; // of one goal, which is falsity if the file only has axioms
  Laws hints;
  bool has_conjecture; // it asks for a theorem, and not for satisfiability
  size_t own_symbols;  // the first of the signature; the rest are Skolem functions
} TheoryProblem;

typedef VEC(TheoryProblem) TheoryProblems;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  // Reads an included file, and gives its path. May be NULL.
  const char *(*include)(const void *context, Arena *arena, const char *from, Text name,
                         Text *text);
  const void *context;
  bool for_models; // goals stay denied, and numerals are distinct, as Mace4 has them
} TheoryReader;

// One problem for each goal of a Prover9 file. Errors come located.
TheoryProblems theory_read(const TheoryReader *reader, TheoryDialect dialect, const char *name,
                           Text text);
