// What can be counted in a document: its two densities, its completeness, and their tiers.
#pragma once

#include "language/aisp/tree.h"

// In rising order. The numbers are the reference validator's.
typedef enum {
  AISP_REJECT,
  AISP_BRONZE,
  AISP_SILVER,
  AISP_GOLD,
  AISP_PLATINUM,
} AispTier;

typedef struct {
  const char *glyph;
  const char *name;
  double least_density;
} AispTierInfo;

enum {
  AISP_TIER_COUNT = AISP_PLATINUM + 1,
  AISP_REQUIRED_BLOCKS = 5,
  AISP_FULL_BINDINGS = 20, // more scored operators than this add nothing to δ
};

extern const AispTierInfo aisp_tiers[AISP_TIER_COUNT];
extern const AispBlockKind aisp_required_blocks[AISP_REQUIRED_BLOCKS];

typedef struct {
  size_t blocks;
  size_t required_blocks; // how many of the five are there
  size_t bindings;        // the operators that δ counts
  size_t statements;
  size_t opaque;
  double delta;     // 0.4·required_blocks/5 + 0.6·min(1, bindings/20)
  double density;   // the paper's: tokens of 𝔄 over all tokens
  int completeness; // φ: the percentage of statements that are not opaque, rounded down
} AispMeasure;

AispMeasure aisp_measure(const AispDocument *document);
bool aisp_has_block(const AispDocument *document, AispBlockKind kind);

AispTier aisp_tier_of(double density);
// Reads a tier's glyph, or its name in any case.
bool aisp_tier_named(Text name, AispTier *tier);

// The value of a number, with its sign if it has one. False for anything else.
bool aisp_number_value(const AispNode *node, double *value);
