// What can be seen in a law at a glance, and the basins into which that sorts claims.
#pragma once

#include "language/algebra/law.h"
#include "support/base/buffer.h"

typedef enum {
  FEATURE_BARE_SIDE,
  FEATURE_SAME_FIRST,
  FEATURE_SAME_LAST,
  FEATURE_SAME_VARIABLES,
  FEATURE_SAME_COUNTS,
  FEATURE_EVEN_COUNTS,
  FEATURE_LONE_VARIABLE,
  FEATURE_FREE_BARE_SIDE,
  FEATURE_THREE_VARIABLES,
  FEATURE_FOUR_VARIABLES,
  FEATURE_FIRST_DEPTHS_AGREE,
  FEATURE_LAST_DEPTHS_AGREE,
  FEATURE_COUNT,
} Feature;

// A bit for each feature of an equation.
uint32_t law_features(const Law *law);

// To follow "the law", such as "has a side that is one variable".
const char *feature_phrase(Feature feature, bool holds);

// Books store these numbers. Those from BASIN_FIRST_OF_LAWS on are for one law of a magma.
typedef uint8_t Basin;

enum : Basin {
  BASIN_MAPS,
  BASIN_THEORIES,
  BASIN_ALL_LAWS,
  BASIN_FIRST_OF_LAWS,
  BASIN_COUNT = BASIN_FIRST_OF_LAWS + 64,
};

Basin claim_basin(const Claim *claim);
void basin_write(Buffer *out, Basin basin);
