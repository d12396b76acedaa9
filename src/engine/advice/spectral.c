// Positive iteration on K + cI.
#include "engine/advice/spectral.h"

#include <math.h>

#include "support/base/vec.h"

#define TOLERANCE 1e-11

enum {
  MOST_ITERATIONS = 20000
};

typedef struct {
  size_t row, column;
  double value;
} Entry;

typedef VEC(Entry) Entries;

static double normalise(double *vector, size_t count) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += vector[i];
  for (size_t i = 0; sum > 0 && i < count; i++)
    vector[i] /= sum;
  return sum;
}

static double *iterate(Arena *arena, Entries entries, size_t states, bool transposed,
                       double *growth) {
  double *vector = NEW_ARRAY(arena, double, states), *next = NEW_ARRAY(arena, double, states);
  for (size_t i = 0; i < states; i++)
    vector[i] = 1 / (double)states;
  double change = 1;
  for (int n = 0; n < MOST_ITERATIONS && change > TOLERANCE; n++) {
    VEC_EACH (entry, entries)
      next[transposed ? entry->column : entry->row] +=
          entry->value * vector[transposed ? entry->row : entry->column];
    *growth = normalise(next, states);
    change = 0;
    for (size_t i = 0; i < states; i++) {
      change += fabs(next[i] - vector[i]);
      vector[i] = next[i] < 1e-100 ? 0 : next[i]; // subnormal numbers are slow
      next[i] = 0;
    }
  }
  return vector;
}

Spectrum spectrum_of(Arena *arena, const double *generator, size_t states) {
  // The whole diagonal is made positive, so that a periodic chain converges too.
  double shift = 1;
  for (size_t i = 0; i < states; i++)
    shift = fmax(shift, 1 - generator[i * states + i]);
  Entries entries = {};
  for (size_t row = 0; row < states; row++)
    for (size_t column = 0; column < states; column++) {
      const double value = generator[row * states + column] + (row == column ? shift : 0);
      if (value != 0)
        vec_push(arena, &entries, (Entry){row, column, value});
    }
  Spectrum spectrum = {};
  spectrum.q = iterate(arena, entries, states, true, &spectrum.eigenvalue);
  spectrum.h = iterate(arena, entries, states, false, &spectrum.eigenvalue);
  spectrum.eigenvalue -= shift;
  return spectrum;
}

double *spectrum_tilt(Arena *arena, Spectrum spectrum, size_t states, double beta) {
  double *tilt = NEW_ARRAY(arena, double, states);
  for (size_t i = 0; i < states; i++)
    tilt[i] = spectrum.q[i] * pow(spectrum.h[i], beta);
  normalise(tilt, states);
  return tilt;
}
