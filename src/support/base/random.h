// A small seeded generator (SplitMix64), so that searches and tests repeat. Not for secrets.
#pragma once

#include "support/base/common.h"

typedef struct {
  uint64_t state; // the seed, at first
} Random;

static inline uint64_t random_next(Random *random) {
  uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31);
}

// From 0 up to, but without, `bound`.
static inline uint32_t random_below(Random *random, uint32_t bound) {
  return (uint32_t)(((random_next(random) >> 32) * bound) >> 32);
}

// From 0 up to, but without, 1.
static inline double random_unit(Random *random) {
  return (double)(random_next(random) >> 11) * 0x1p-53;
}
