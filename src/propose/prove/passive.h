// The passive set: conclusions that wait their turn, each kept as the recipe that rebuilds it.
#pragma once

#include "support/base/arena.h"

typedef enum {
  RECIPE_RESTATE,    // the outer rule's fact, as it is
  RECIPE_OVERLAP,    // the inner rule applied at `offset` in the outer one
  RECIPE_RESOLUTION, // the outer clause, with the sides of its first premise unified
} RecipeKind;

typedef struct {
  uint32_t score;        // the lowest goes first
  uint32_t outer, inner; // rule ids
  uint16_t offset;
  uint8_t kind; // a RecipeKind
} Recipe;

// Zeroed, it is empty.
typedef struct {
  Recipe *heap;
  size_t count, capacity;
  uint32_t ceiling; // if not 0, the set was once full, and has turned away this score and worse
} Passive;

// Whether a recipe of this score would be kept.
static inline bool passive_admits(const Passive *passive, uint32_t score) {
  return passive->ceiling == 0 || score < passive->ceiling;
}

// A full set forgets its worse half.
void passive_push(Passive *passive, Arena *arena, Recipe recipe);

// Takes the best recipe, the oldest among equals. False if there is none.
bool passive_pop(Passive *passive, Recipe *recipe);
