// Signatures, and terms over them. Terms are immutable trees in an arena, and may share subterms.
#pragma once

#include "support/base/buffer.h"
#include "support/base/vec.h"

// The name that `*`, `◇` and `⋄` all stand for.
#define MAGMA_SYMBOL "◇"

typedef struct {
  const char *name;
  uint32_t arity;
} Symbol;

// Symbols are known by their place here. Two may share a name if their arities differ.
typedef VEC(Symbol) Signature;

// One binary symbol, MAGMA_SYMBOL.
extern const Signature magma_signature;

bool signature_is_magma(const Signature *signature); // one binary symbol, of any name
bool signature_equal(const Signature *a, const Signature *b);
// The symbol's place, or SIZE_MAX.
size_t signature_find(const Signature *signature, Text name, uint32_t arity);
// The symbol's place, after adding it if it is new.
uint32_t signature_add(Arena *arena, Signature *signature, Text name, uint32_t arity);
Signature signature_copy(Arena *arena, const Signature *signature);

typedef struct Term Term;
struct Term {
  bool is_variable;
  uint32_t index; // of the variable, or of the symbol in its signature
  uint32_t arity;
  uint32_t size;  // symbols and variables in the unfolded tree; stops at UINT32_MAX
  uint32_t depth; // 0 for a leaf
  const Term *arguments[];
};

const Term *term_variable(Arena *arena, uint32_t index);
const Term *term_apply(Arena *arena, uint32_t symbol, uint32_t arity, const Term *const *arguments);
const Term *term_binary(Arena *arena, uint32_t symbol, const Term *left, const Term *right);
const Term *term_copy(Arena *arena, const Term *term);

bool term_equal(const Term *a, const Term *b);
// One more than the greatest variable, or 0 for a ground term.
uint32_t term_variable_bound(const Term *term);
// Replaces variable i by values[i]. Where that is NULL, the variable stays.
const Term *term_substitute(Arena *arena, const Term *term, const Term *const *values);
// Extends `values`, whose unbound variables are NULL, so that the pattern becomes the term.
bool term_match(const Term *pattern, const Term *term, const Term **values);
// Reverses the arguments of every symbol. For a magma this is duality.
const Term *term_mirror(Arena *arena, const Term *term);
