// The prover's symbols, and the way from terms to flatterms.
//
// Codes rise with precedence: BOTTOM, FALSITY, the other parameters, new symbols, and the
// signature. Parameters are the constants that stand for a goal's variables; the first is BOTTOM
// itself.
#pragma once

#include "language/algebra/law.h"
#include "propose/prove/strategy.h"

// A new symbol abbreviates `body`, in which variable i is its argument i.
typedef struct {
  uint32_t arity;
  const Cell *body; // followed by the symbol applied to its variables
} Definition;

typedef struct {
  uint32_t parameter_count;
  int first_defined, first_signed; // the least codes of new symbols, and of the signature's
  size_t count;
  const Definition *definitions; // by code, from `first_defined`
  const uint32_t *symbols;       // places in the signature, by code, from `first_signed`
  const int16_t *codes;          // by place in the signature
  Order order;
} Alphabet;

typedef enum {
  AS_VARIABLES,
  AS_PARAMETERS
} VariableRole;

// False if the claim has more symbols or variables than flatterms can hold.
bool alphabet_init(Alphabet *alphabet, Arena *arena, const Claim *claim, const Strategy *strategy);

static inline int parameter_code(uint32_t parameter) {
  return parameter == 0 ? BOTTOM : FALSITY + (int)parameter;
}

static inline uint32_t code_parameter(int code) {
  return code == BOTTOM ? 0 : (uint32_t)(code - FALSITY);
}

// NULL unless the code is that of a new symbol.
static inline const Definition *alphabet_definition(const Alphabet *alphabet, int code) {
  const bool is_new = code >= alphabet->first_defined && code < alphabet->first_signed;
  return is_new ? &alphabet->definitions[code - alphabet->first_defined] : NULL;
}

// Writes `term->size` cells, and returns the cell after them.
Cell *flatten_term(const Alphabet *alphabet, const Term *term, VariableRole role, Cell *out);
// The sides of the conclusion, then of each premise.
Cell *flatten_law(const Alphabet *alphabet, Arena *arena, const Law *law, VariableRole role);
