// H-tilt: the order of turns that experience suggests. Every route keeps a least share of the
// ticks.
#pragma once

#include "engine/advice/telemetry.h"

typedef enum {
  TILT_FIXED,
  TILT_LITE,
  TILT_SPECTRAL,
} TiltKind;

typedef struct {
  Turn turn;
  double trials;

  // H-tilt-lite weighs a turn by exp(β·(base + taste + projection + compression − cost − scars/4)).
  double base;        // the logarithm of its rate of success
  double taste;       // how much better it does in this basin than in all
  double projection;  // the logarithm of 1 + the pairs derived for each pair settled
  double compression; // the logarithm of the pairs settled by each success
  double cost;        // the logarithm of its mean ticks
  double scars;

  double h, q, share; // of its state, under the spectral tilt
  double weight;      // a logarithm
} TiltedTurn;

typedef VEC(TiltedTurn) Tilt;

// Every turn of the fixed schedule, heaviest first. Empty while there is too little experience.
Tilt tilt_of(Book *book, Arena *arena, const Schedule *fixed, Basin basin, TiltKind kind);
