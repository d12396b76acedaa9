// Judges a document's form: header, blocks, tier, evidence, and the paper's failure modes.
#pragma once

#include "language/aisp/evidence.h"
#include "language/aisp/vocabulary.h"

// The codes whose severity a user may set.
#define AISP_ADJUSTABLE_CODES                                                                      \
  "header-missing header-form block-missing block-order block-unlisted stray-text comment-style "  \
  "evidence evidence-stale evidence-brackets drift wrapped-english opaque lookalike token-split"

typedef VEC(const char *) AispCodes;

// Zeroed rules are the defaults of `aisp validate`.
typedef struct {
  bool fragment;      // blocks alone: no header or block is required
  bool pedantic;      // departures from the published outline are errors
  bool paper_density; // the paper's density sets the tier, and not δ
  bool true_evidence; // evidence that claims too much is an error
  AispTier least_tier;
  AispCodes allowed;                // not reported
  AispCodes denied;                 // errors
  const AispVocabulary *vocabulary; // or NULL
} AispRules;

typedef struct {
  bool valid;       // no error
  bool well_formed; // no error of syntax, and nothing required is missing
  AispMeasure measure;
  double score;  // the density that sets the tier
  AispTier tier; // ⊘ unless well formed
  AispClaims claims;
} AispValidation;

// `diagnostics` holds the parser's faults for this document, and gains the rest.
AispValidation aisp_validate(const AispDocument *document, const AispRules *rules,
                             Diagnostics *diagnostics);
