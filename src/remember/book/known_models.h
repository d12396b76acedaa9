// The distinct models of the book, smallest first, for trying against new claims. They are kept on
// a shelf, as a cache: a model answers only through the kernel, and while its entry is accepted.
#pragma once

#include "remember/book/book.h"

// Its bytes sort by the signature, then by the model's size.
typedef struct {
  uint8_t signature[8];
  uint8_t size[4];
  uint8_t fingerprint[12];
} ModelName;

typedef VEC(const Certificate *) KnownModels; // each of one goal

// For a certificate that the kernel can survey. The same model has the same name, whatever it
// refutes.
ModelName model_name(Arena *scratch, const Certificate *certificate);
uint32_t model_size(const Certificate *certificate); // UINT32_MAX if it is infinite

void known_model_put(Book *book, Arena *scratch, const ModelName *name,
                     const Certificate *certificate);
// NULL if there is none.
const Certificate *known_model_get(Book *book, Arena *arena, const ModelName *name,
                                   Diagnostics *diagnostics);
// Appends the models over the signature, until there are `limit`.
void known_models_list(Book *book, Arena *arena, const Signature *signature, size_t limit,
                       KnownModels *models, Diagnostics *diagnostics);

// A map notes for each law the models that refute something for it. A zeroed name stands for the
// refutations that cannot be surveyed.
typedef VEC(ModelName) ModelNames;

void known_models_note_law(Book *book, ClaimKey law, ModelNames names);
ModelNames known_models_of_law(Book *book, Arena *arena, ClaimKey law, Diagnostics *diagnostics);
