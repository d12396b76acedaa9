// Finite magmas that obey the hypotheses, for constructions to build on.
#pragma once

#include "propose/refute/finite/quarry.h"
#include "support/base/random.h"

typedef VEC(Tables) Bases;

// Some models of each size from `least` to `most`, the smallest first: those of the attempt's
// advice, affine ones, and small ones from a short search.
Bases bases_of(Quarry *quarry, uint32_t least, uint32_t most);

// Empty tables for a magma, and their cells.
Tables magma_new(Arena *arena, uint32_t size, uint8_t **cells);
