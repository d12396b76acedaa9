// Small rings of matrices modulo a number, with tables of their sums and products.
#pragma once

#include "language/certificate/model/linear.h"

enum {
  LARGEST_RING = 256
};

typedef enum {
  RING_FIELD,    // with modulus^dimension elements; or the integers modulo any number
  RING_MATRICES, // all of them
} RingShape;

typedef struct {
  RingShape shape;
  uint32_t modulus;
  uint32_t dimension;
} RingName;

// Element 0 is zero.
typedef struct {
  uint32_t modulus;
  uint32_t dimension;
  uint32_t size;
  uint8_t one;
  const uint8_t *sums; // of a and b, at a * size + b
  const uint8_t *products;
  const uint16_t *matrices; // each element's, row after row
} Ring;

// The ring must have at most LARGEST_RING elements. A field of dimension above 1 needs a prime
// modulus.
Ring ring_new(Arena *arena, RingName name);
