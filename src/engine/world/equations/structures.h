// The structure registry: what each of the book's models of magmas is, and so what may use it.
#pragma once

#include "engine/world/call.h"
#include "language/certificate/certificate.h"

typedef struct {
  const Certificate *model;
  Text entry;    // the first digits of its certificate's CID
  uint32_t size; // UINT32_MAX if it is infinite
  Text form;     // the same for two tables exactly if they are isomorphic; empty if it has none
  Json types;    // an array of words, such as "commutative" and "quasigroup"
} Structure;

typedef VEC(Structure) Structures;

// One for each distinct model, in the call's arena. False after failing the call.
bool structures_of_book(Call *call, Structures *structures);

// An array of the transfers that its type allows.
Json structure_transfers(Arena *arena, const Structure *structure);
