// A finite algebra whose operations are affine maps on vectors of integers modulo m:
// f(x, y, ...) = A x + B y + ... + c. Finite fields act here through their matrices.
#pragma once

#include "language/certificate/model/interpretation.h"
#include "support/base/budget.h"

enum {
  LARGEST_MODULUS = 1 << 14,
  LARGEST_DIMENSION = 8,
  LARGEST_LINEAR_SIZE = 1 << 30,
};

typedef struct {
  // One matrix for each argument, row after row: entry (r, c) of argument i is at
  // (i * dimension + r) * dimension + c.
  const uint16_t *matrices;
  const uint16_t *constant; // a vector
} AffineMap;

// The vector (v0, v1, ...) is the element with the number v0 + v1 * modulus + ...
typedef struct {
  uint32_t modulus;
  uint32_t dimension;
  const AffineMap *maps; // one for each symbol of the signature
} LinearModel;

// modulus^dimension, or 0 if the model is past the limits.
uint32_t linear_size(const LinearModel *model);
// Borrows `model`. With tables_of, this gives the tables of a small model.
Interpretation linear_interpretation(const LinearModel *model);

// Compares the coefficients of an equation's sides. Where they differ, leaves a failing assignment
// in `values`, one for each variable. False if they agree, or if the budget ended first.
bool linear_breaks(const LinearModel *model, const Law *equation, Budget *budget, int64_t *values);
