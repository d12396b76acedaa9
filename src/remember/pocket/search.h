// Ghost-driven beam search for the pockets that together cover a target.
#pragma once

#include "remember/pocket/beam.h"
#include "remember/pocket/index.h"

typedef struct {
  BeamSetting setting;
  const PocketIndex *index;
  size_t width;     // K
  size_t horizon;   // T
  double radius;    // ε: the greatest cosine distance between a ghost and a pocket that extends it
  double most_risk; // τ
  int jobs;
  const atomic_bool *cancelled;

  // These count the extensions that were pruned, and must start as zero.
  size_t too_risky, vetoed;
  Map known;
} PocketSearch;

typedef VEC(const Beam *) Beams;

// The fittest beam that could go no further, or the empty one. Each of its pockets has been opened;
// one that failed that is left out, with a warning.
const Beam *pocket_search(PocketSearch *search);

// Beams of one pocket each, for the `count` that are nearest to the target and pass the gate.
Beams pocket_nearest(PocketSearch *search, size_t count);
