// Semantic intake: prose as segments, each with what could be read from it. A reading is only a
// guess at what was meant, so the prose stays advisory whatever becomes of its claims.
#pragma once

#include "support/base/text.h"
#include "support/base/vec.h"

typedef VEC(const char *) Remarks;

typedef struct {
  Text text;
  size_t line;
  const char *world;   // to which it is routed: equations, lean, smt, aisp or prose
  Remarks ambiguities; // each says which reading was taken
  Remarks claims;      // as lines of `HYPOTHESIS; HYPOTHESIS => GOAL`
  bool finite;
  bool asks_for_counterexample; // so that a false claim means yes
  const char *request;          // what a person must formalise, or NULL
} Segment;

typedef VEC(Segment) Segments;

Segments intake_read(Arena *arena, Text prose);
