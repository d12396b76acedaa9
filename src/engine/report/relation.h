// Views of what is known among a set of laws. Each appends one whole file.
#pragma once

#include "language/algebra/law_set.h"
#include "support/base/bits.h"

typedef struct {
  const LawSet *set;
  BitMatrix implies; // transitively closed
  BitMatrix refuted;
  const uint32_t *leaders; // the first law of each law's class
  const uint64_t *leading; // the laws that lead a class
} Relation;

// NumPy's format, int8, row = hypothesis: 1 true, -1 false, 0 open.
void relation_write_matrix(Buffer *out, const Relation *relation);
// The open pairs, as problems in JSON Lines.
void relation_write_open(Buffer *out, const Relation *relation);
// A PNG heat map. A pixel that stands for several pairs shows open if any is, so none is hidden.
void relation_write_picture(Buffer *out, const Relation *relation);
// The Hasse diagram of the classes, for Graphviz.
void relation_write_dot(Buffer *out, const Relation *relation);

// Fills `nearest`, a row, with the leaders of the classes just below the law's own.
void relation_nearest_weaker(const Relation *relation, uint32_t law, uint64_t *nearest);
