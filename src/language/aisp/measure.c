// Densities, completeness and tiers.
#include "language/aisp/measure.h"

#include <strings.h>

// δ is counted in whole hundredths, so that no rounding moves a document across a threshold.
enum {
  HUNDREDTHS_PER_BLOCK = 8,
  HUNDREDTHS_PER_BINDING = 3,
  LONGEST_NUMBER = 63,
};

const AispTierInfo aisp_tiers[AISP_TIER_COUNT] = {
    [AISP_REJECT] = {"⊘", "Reject", 0},          [AISP_BRONZE] = {"◊⁻", "Bronze", 0.20},
    [AISP_SILVER] = {"◊", "Silver", 0.40},       [AISP_GOLD] = {"◊⁺", "Gold", 0.60},
    [AISP_PLATINUM] = {"◊⁺⁺", "Platinum", 0.75},
};

const AispBlockKind aisp_required_blocks[AISP_REQUIRED_BLOCKS] = {
    AISP_BLOCK_FOUNDATION, AISP_BLOCK_TYPES,    AISP_BLOCK_RULES,
    AISP_BLOCK_FUNCTIONS,  AISP_BLOCK_EVIDENCE,
};

bool aisp_has_block(const AispDocument *document, AispBlockKind kind) {
  AISP_EACH_BLOCK (block, document)
    if (block->kind == kind)
      return true;
  return false;
}

AispMeasure aisp_measure(const AispDocument *document) {
  AispMeasure measure = {};
  for (size_t i = 0; i < AISP_REQUIRED_BLOCKS; i++)
    measure.required_blocks += aisp_has_block(document, aisp_required_blocks[i]);
  for (AispScore score = AISP_SCORE_NONE + 1; score < AISP_SCORE_COUNT; score++)
    measure.bindings += document->tally.scored[score];
  AISP_EACH_BLOCK (block, document) {
    measure.blocks += aisp_block_is_tagged(block);
    measure.statements += block->count;
    AISP_EACH_STATEMENT (statement, block)
      measure.opaque += statement->node->kind == AISP_OPAQUE;
  }
  const size_t hundredths = HUNDREDTHS_PER_BLOCK * measure.required_blocks +
                            HUNDREDTHS_PER_BINDING * MIN(measure.bindings, AISP_FULL_BINDINGS);
  measure.delta = (double)hundredths / 100;
  measure.density = (double)document->tally.alphabet / MAX(document->tally.tokens, 1);
  const size_t parsed = measure.statements - measure.opaque;
  measure.completeness = measure.statements ? (int)(100 * parsed / measure.statements) : 100;
  return measure;
}

AispTier aisp_tier_of(double density) {
  AispTier tier = AISP_PLATINUM;
  while (tier > AISP_REJECT && density < aisp_tiers[tier].least_density)
    tier--;
  return tier;
}

bool aisp_tier_named(Text name, AispTier *tier) {
  for (AispTier each = AISP_REJECT; each <= AISP_PLATINUM; each++) {
    const AispTierInfo *info = &aisp_tiers[each];
    if (text_is(name, info->glyph) ||
        (name.size == strlen(info->name) && strncasecmp(name.data, info->name, name.size) == 0)) {
      *tier = each;
      return true;
    }
  }
  return false;
}

static bool fraction_value(Text text, double *value) {
  static const struct {
    const char *glyph;
    double value;
  } fractions[] = {{"¼", 0.25}, {"½", 0.5}, {"¾", 0.75}, {"⅕", 0.2},
                   {"⅖", 0.4},  {"⅗", 0.6}, {"⅘", 0.8}};
  for (size_t i = 0; i < COUNT_OF(fractions); i++) {
    *value = fractions[i].value;
    if (text_is(text, fractions[i].glyph))
      return true;
  }
  return false;
}

bool aisp_number_value(const AispNode *node, double *value) {
  if (node->kind == AISP_PREFIX && node->op == AISP_OP_MINUS) {
    const bool found = aisp_number_value(node->children[0], value);
    *value = found ? -*value : 0;
    return found;
  }
  if (node->kind != AISP_NUMBER || node->text.size > LONGEST_NUMBER)
    return false;
  char digits[LONGEST_NUMBER + 1] = {}, *end;
  memcpy(digits, node->text.data, node->text.size);
  *value = strtod(digits, &end);
  return *end == '\0' || fraction_value(node->text, value);
}
