// Σ₅₁₂, the alphabet of AISP: eight categories of 64 slots, of which the guide assigns 207.
#pragma once

#include "support/base/text.h"

typedef enum {
  AISP_TRANSMUTER,
  AISP_TOPOLOGIC,
  AISP_QUANTIFIER,
  AISP_CONTRACTOR,
  AISP_DOMAIN,
  AISP_INTENT,
  AISP_DELIMITER,
  AISP_RESERVED,
  AISP_EXTENSION, // used by the guide, and missing from its glossary
  AISP_COMPOUND,  // up to five atoms under a head
} AispCategory;

enum {
  AISP_NO_ID = -1
};

typedef struct {
  const char *glyph;
  const char *gloss;
  AispCategory category;
  int id;
} AispSymbol;

// In order of id, then extensions and compounds.
extern const AispSymbol aisp_symbols[];
extern const size_t aisp_symbol_count;

const char *aisp_category_name(AispCategory category);

// NULL if the glyph is not in the table.
const AispSymbol *aisp_find_symbol(Text glyph);

// Whether `query` is the symbol's glyph or category, or starts a word of its gloss.
bool aisp_symbol_matches(const AispSymbol *symbol, Text query);
