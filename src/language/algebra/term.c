// Building, comparing and rebuilding terms.
#include "language/algebra/term.h"

const Signature magma_signature = {(Symbol *)(const Symbol[]){{MAGMA_SYMBOL, 2}}, 1, 1};

bool signature_is_magma(const Signature *signature) {
  return signature->count == 1 && signature->items[0].arity == 2;
}

bool signature_equal(const Signature *a, const Signature *b) {
  bool equal = a->count == b->count;
  for (size_t i = 0; equal && i < a->count; i++)
    equal = a->items[i].arity == b->items[i].arity && !strcmp(a->items[i].name, b->items[i].name);
  return equal;
}

size_t signature_find(const Signature *signature, Text name, uint32_t arity) {
  for (size_t i = 0; i < signature->count; i++)
    if (signature->items[i].arity == arity && text_is(name, signature->items[i].name))
      return i;
  return SIZE_MAX;
}

uint32_t signature_add(Arena *arena, Signature *signature, Text name, uint32_t arity) {
  const size_t found = signature_find(signature, name, arity);
  if (found != SIZE_MAX)
    return (uint32_t)found;
  vec_push(arena, signature, (Symbol){text_copy(arena, name).data, arity});
  return (uint32_t)signature->count - 1;
}

Signature signature_copy(Arena *arena, const Signature *signature) {
  Signature copy = {};
  VEC_EACH (symbol, *signature)
    vec_push(arena, &copy, (Symbol){text_copy(arena, text_of(symbol->name)).data, symbol->arity});
  return copy;
}

static Term *begin(Arena *arena, uint32_t index, uint32_t arity) {
  Term *term = arena_reserve(arena, sizeof(Term) + arity * sizeof(Term *));
  *term = (Term){.index = index, .arity = arity, .size = 1};
  return term;
}

static void attach(Term *term, uint32_t place, const Term *argument) {
  term->arguments[place] = argument;
  term->size = (uint32_t)MIN((uint64_t)term->size + argument->size, UINT32_MAX);
  term->depth = MAX(term->depth, argument->depth + 1);
}

const Term *term_variable(Arena *arena, uint32_t index) {
  Term *term = begin(arena, index, 0);
  term->is_variable = true;
  return term;
}

const Term *term_apply(Arena *arena, uint32_t symbol, uint32_t arity,
                       const Term *const *arguments) {
  Term *term = begin(arena, symbol, arity);
  for (uint32_t i = 0; i < arity; i++)
    attach(term, i, arguments[i]);
  return term;
}

const Term *term_binary(Arena *arena, uint32_t symbol, const Term *left, const Term *right) {
  return term_apply(arena, symbol, 2, (const Term *[]){left, right});
}

const Term *term_copy(Arena *arena, const Term *term) {
  Term *copy = begin(arena, term->index, term->arity);
  copy->is_variable = term->is_variable;
  for (uint32_t i = 0; i < term->arity; i++)
    attach(copy, i, term_copy(arena, term->arguments[i]));
  return copy;
}

bool term_equal(const Term *a, const Term *b) {
  if (a == b)
    return true;
  if (a->is_variable != b->is_variable || a->index != b->index || a->size != b->size)
    return false;
  for (uint32_t i = 0; i < a->arity; i++)
    if (!term_equal(a->arguments[i], b->arguments[i]))
      return false;
  return true;
}

uint32_t term_variable_bound(const Term *term) {
  uint32_t bound = term->is_variable ? term->index + 1 : 0;
  for (uint32_t i = 0; i < term->arity; i++) {
    const uint32_t inner = term_variable_bound(term->arguments[i]);
    bound = MAX(bound, inner);
  }
  return bound;
}

const Term *term_substitute(Arena *arena, const Term *term, const Term *const *values) {
  if (term->arity == 0)
    return term->is_variable && values[term->index] ? values[term->index] : term;
  Term *instance = begin(arena, term->index, term->arity);
  for (uint32_t i = 0; i < term->arity; i++)
    attach(instance, i, term_substitute(arena, term->arguments[i], values));
  return instance;
}

bool term_match(const Term *pattern, const Term *term, const Term **values) {
  if (pattern->is_variable) {
    if (!values[pattern->index])
      values[pattern->index] = term;
    return term_equal(values[pattern->index], term);
  }
  if (term->is_variable || term->index != pattern->index)
    return false;
  for (uint32_t i = 0; i < pattern->arity; i++)
    if (!term_match(pattern->arguments[i], term->arguments[i], values))
      return false;
  return true;
}

const Term *term_mirror(Arena *arena, const Term *term) {
  if (term->arity == 0)
    return term;
  Term *image = begin(arena, term->index, term->arity);
  for (uint32_t i = 0; i < term->arity; i++)
    attach(image, i, term_mirror(arena, term->arguments[term->arity - 1 - i]));
  return image;
}
