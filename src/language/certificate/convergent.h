// A countermodel given by rewriting. Its elements are the terms that no equation makes smaller,
// built from the symbols and from generators; an operation builds a term and rewrites it to normal
// form.
//
// An equation rewrites in either direction, at any instance that decreases in the order. So
// rewriting always ends, and the model is sound once the critical pairs join.
#pragma once

#include "language/certificate/certificate.h"

typedef enum {
  KNUTH_BENDIX_ORDER,
  LEXICOGRAPHIC_PATH_ORDER
} TermOrderKind;

typedef struct {
  uint32_t precedence; // no two symbols have the same
  uint32_t weight;     // from 1 to HEAVIEST_SYMBOL; the path order ignores it
} SymbolRank;

enum {
  HEAVIEST_SYMBOL = 255
};

// Generators weigh 1, and rank by their numbers between the least constant and all other symbols.
typedef struct {
  TermOrderKind kind;
  bool right_to_left; // how the arguments of equal symbols are compared
  const SymbolRank *ranks;
} TermOrder;

typedef struct {
  // The claim's symbols, then a constant of precedence 0 and weight 1, the least of all terms, and
  // then any new symbols.
  const Signature *signature;
  TermOrder order;
  const Law *equations;
  size_t equation_count;
  // For each goal, the distinct normal forms of its sides when variable 0 is the least constant and
  // each other variable is a generator, still written as that variable. NULL sides for falsity.
  const Equation *values;
} ConvergentModel;

// The body is a ConvergentModel. Each hypothesis is an equation or has no variables, and each goal
// is an equation or falsity.
extern const CertificateKind convergent_kind;

// The claim's symbols, followed by the least constant and by new symbols of the given arities.
const Signature *convergent_signature(Arena *arena, const Signature *claimed,
                                      const uint32_t *arities, size_t count);
