// A beam is a choice of pockets for a target. Its ghost is the part of the target that they leave
// uncovered: the missing keywords or, for other makers, the part of V_H outside their span.
#pragma once

#include "remember/pocket/membrane.h"

#define RISK_OF_A_POCKET 0.1 // λ_r

typedef struct {
  Signal *signal;
  uint64_t maker;
  Keywords keywords; // if V_H was hashed from them
} Target;

typedef struct {
  PocketId id;
  const PocketHeader *header;
  Membrane membrane;
  Nucleus nucleus; // once a search has opened it
} Pocket;

typedef struct Beam Beam;
struct Beam {
  const Beam *parent; // NULL for the empty beam
  const Pocket *pocket;
  size_t length;
  float *ghost; // of length 1, or zero once the target is covered
  Keywords missing;
  Keywords covered; // by this pocket
  float *axis;      // what this pocket adds to the span
  float ghost_length;
  double closeness; // the cosine of this pocket and the parent's ghost
  double fit_sum, affinity_sum;
  double factors[FACTOR_COUNT];
  double fitness; // μ_f
  double risk;    // μ_r
  bool is_vetoed; // by the affinity of two of its pockets
};

// All that extending a beam needs. Beams live in the arena of the diagnostics.
typedef struct {
  Book *book;
  const Target *target;
  FitnessWeights weights;
  Diagnostics *diagnostics;
} BeamSetting;

// Loads no nucleus. NULL if there is no such pocket.
Pocket *pocket_find(Book *book, PocketId id, Diagnostics *diagnostics);

const Beam *beam_empty(const BeamSetting *setting);
const Beam *beam_extend(const BeamSetting *setting, const Beam *beam, const Pocket *pocket);
bool beam_is_complete(const Beam *beam);
