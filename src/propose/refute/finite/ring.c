// Building the tables of a ring. Each element is a combination of a few basis matrices, whose
// weights are the digits of its number, so both tables follow from the products of the basis.
#include "propose/refute/finite/ring.h"

static uint32_t power(uint32_t base, uint32_t exponent) {
  return exponent ? base * power(base, exponent - 1) : 1;
}

// The place value of the lowest digit that is not zero.
static uint32_t lowest_place(uint32_t number, uint32_t modulus) {
  uint32_t place = 1;
  while (number / place % modulus == 0)
    place *= modulus;
  return place;
}

static void fill_sums(const Ring *ring, uint8_t *sums) {
  const uint32_t size = ring->size, modulus = ring->modulus;
  for (uint32_t b = 0; b < size; b++)
    sums[b] = (uint8_t)b;
  for (uint32_t a = 1; a < size; a++) {
    const uint32_t place = lowest_place(a, modulus);
    for (uint32_t b = 0; b < size; b++)
      sums[a * size + b] = a > place ? sums[place * size + sums[(a - place) * size + b]]
                           : b / place % modulus < modulus - 1
                               ? (uint8_t)(b + place)
                               : (uint8_t)(b - place * (modulus - 1));
  }
}

// Given the rows of the basis elements, fills in the others. False if there are zero divisors.
static bool extend_products(const Ring *ring, uint8_t *products) {
  const uint32_t size = ring->size;
  bool is_domain = true;
  for (uint32_t a = 1; a < size; a++) {
    const uint32_t place = lowest_place(a, ring->modulus);
    const uint8_t *basis = products + place * size, *rest = products + (a - place) * size;
    for (uint32_t b = 1; b < size; b++) {
      products[a * size + b] = ring->sums[basis[b] * size + rest[b]];
      is_domain &= products[a * size + b] != 0;
    }
  }
  return is_domain;
}

// Polynomials in t, with t^dimension set to one polynomial after another until it gives a field.
static void fill_field(const Ring *ring, uint8_t *products, uint16_t *matrices) {
  const uint32_t size = ring->size, modulus = ring->modulus, dimension = ring->dimension;
  const uint32_t top = size / modulus;
  for (uint32_t b = 0; b < size; b++)
    products[size + b] = (uint8_t)b;
  uint32_t overflow = 1;
  do {
    for (uint32_t place = modulus; place < size; place *= modulus)
      for (uint32_t b = 0; b < size; b++) {
        const uint32_t lower = products[place / modulus * size + b];
        uint32_t shifted = lower % top * modulus;
        for (uint32_t carried = lower / top; carried > 0; carried--)
          shifted = ring->sums[shifted * size + overflow];
        products[place * size + b] = (uint8_t)shifted;
      }
  } while (!extend_products(ring, products) && dimension > 1 && ++overflow < size);
  for (uint32_t a = 0; a < size; a++)
    for (uint32_t row = 0; row < dimension; row++)
      for (uint32_t column = 0; column < dimension; column++)
        *matrices++ =
            (uint16_t)(products[a * size + power(modulus, column)] / power(modulus, row) % modulus);
}

// The basis matrix with a one at (row, column) moves that row of what it multiplies.
static void fill_matrices(const Ring *ring, uint8_t *products, uint16_t *matrices) {
  const uint32_t size = ring->size, modulus = ring->modulus, dimension = ring->dimension;
  const uint32_t row_values = power(modulus, dimension);
  for (uint32_t entry = 0; entry < dimension * dimension; entry++) {
    const uint32_t place = power(modulus, entry);
    const uint32_t to = power(row_values, entry / dimension);
    const uint32_t from = power(row_values, entry % dimension);
    for (uint32_t b = 0; b < size; b++) {
      products[place * size + b] = (uint8_t)(b / from % row_values * to);
      matrices[b * dimension * dimension + entry] = (uint16_t)(b / place % modulus);
    }
  }
  extend_products(ring, products);
}

Ring ring_new(Arena *arena, RingName name) {
  const uint32_t area = name.dimension * name.dimension;
  const uint32_t size = power(name.modulus, name.shape == RING_FIELD ? name.dimension : area);
  uint8_t *sums = NEW_ARRAY(arena, uint8_t, size *size);
  uint8_t *products = NEW_ARRAY(arena, uint8_t, size *size);
  uint16_t *matrices = NEW_ARRAY(arena, uint16_t, size *area);
  Ring ring = {name.modulus, name.dimension, size, 1, sums, products, matrices};
  fill_sums(&ring, sums);
  if (name.shape == RING_FIELD) {
    fill_field(&ring, products, matrices);
    return ring;
  }
  fill_matrices(&ring, products, matrices);
  for (uint32_t i = 1; i < name.dimension; i++)
    ring.one += (uint8_t)power(name.modulus, i * (name.dimension + 1));
  return ring;
}
