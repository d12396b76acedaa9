// Figures and names that exist only because users of aisp-validator read them.
#pragma once

#include "language/aisp/tree.h"

typedef struct {
  size_t symbols;
  size_t words; // runs between white space
  double ratio; // may pass 1
} AispPureDensity;

// Its `pureDensity`, which is not the paper's: comments and strings count too.
AispPureDensity aisp_pure_density(Text text);

typedef struct {
  const char *field; // of its `breakdown`
  const char *glyphs;
} AispScoreName;

extern const AispScoreName aisp_score_names[AISP_SCORE_COUNT];
