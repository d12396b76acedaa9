// The principal vectors of a killed generator K = L − V.
#pragma once

#include "support/base/arena.h"

typedef struct {
  double *h; // right: how well a walk from each state survives
  double *q; // left: how much of a surviving walk arrives there
  double eigenvalue;
} Spectrum;

// `generator` is K, square and by rows, with no negative entry off its diagonal. Each vector sums
// to 1. Where several classes of states survive equally well, it is the limit from the uniform one.
Spectrum spectrum_of(Arena *arena, const double *generator, size_t states);

// μ_β ∝ q·h^β, which is π* for β = 1.
double *spectrum_tilt(Arena *arena, Spectrum spectrum, size_t states, double beta);
