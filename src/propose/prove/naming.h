// Choosing the terms that get a new symbol.
#pragma once

#include "language/algebra/law.h"
#include "propose/prove/strategy.h"

typedef struct {
  const Term *body;
  // The body's variables, numbered from 0, are the symbol's arguments. With none, any variables
  // in it are a goal's.
  uint32_t arity;
} Name;

typedef VEC(Name) Names;

// The names that the strategy asks for, each after those of its subterms.
Names choose_names(Arena *arena, const Claim *claim, const Strategy *strategy);
