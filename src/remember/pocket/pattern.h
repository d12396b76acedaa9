// The guide's `learn` and `gen`: statements that recur in documents, with holes where they differ.
#pragma once

#include "language/aisp/tree.h"
#include "support/base/map.h"

typedef struct {
  const AispDocument *document;
  const AispNode *node;
} Instance;

typedef VEC(Instance) Pattern;

// Start from a zeroed one.
typedef struct {
  VEC(Pattern) list;
  Map by_shape;
} Patterns;

// Adds each statement to the pattern of those that differ from it only in names and values.
void patterns_learn(Arena *arena, Patterns *patterns, const AispDocument *document);

// Keeps the `most` commonest, then unifies the two most similar `rounds` times, or until no two are
// alike. The commonest come first. Nothing more can be learned afterwards.
void patterns_generalise(Arena *arena, Patterns *patterns, size_t most, size_t rounds);

// The least general statement that has every instance as a case. Its holes are ?1, ?2 and so on.
Text pattern_text(Arena *arena, const Pattern *pattern);
