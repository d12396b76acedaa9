// Inferences: finding the critical pairs of a fact, scoring them, and rebuilding one when its turn
// comes.
#pragma once

#include "propose/prove/completion.h"

// Lists the sites of `fact`, and queues its inferences with itself and every other active fact.
void critical_pairs_queue(Completion *completion, Fact *fact);

// Builds, simplifies and scores the conclusion of `recipe`, and queues it unless it is trivial.
void recipe_queue(Completion *completion, Recipe recipe);

// Whether a parent has been simplified away since, which makes the inference needless.
bool recipe_is_orphan(const Completion *completion, Recipe recipe);

// The terms that `recipe` concludes, valid until the next call, or NULL if it concludes nothing.
// Appends the rewrite of an overlap to `trace`, unless that is NULL.
const Cell *recipe_conclusion(Completion *completion, Recipe recipe, Trace *trace);

// The instance of the outer rule from which the last conclusion was drawn, in the arena; or NULL if
// it is too large.
Cell *recipe_instance(Completion *completion, Recipe recipe);

unsigned recipe_depth(const Completion *completion, Recipe recipe);
