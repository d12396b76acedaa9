// Compares what ⟦Ε⟧ claims with what was measured.
#pragma once

#include "language/aisp/measure.h"

typedef enum {
  AISP_CLAIM_UNCHECKED,
  AISP_CLAIM_VERIFIED,
  AISP_CLAIM_REFUTED,
} AispClaimStatus;

typedef struct {
  const AispStatement *statement;
  AispClaimStatus status;
} AispClaim;

typedef VEC(AispClaim) AispClaims;

typedef enum {
  AISP_ABOUT_OTHER,
  AISP_ABOUT_DENSITY,      // δ
  AISP_ABOUT_COMPLETENESS, // φ
  AISP_ABOUT_TIER,         // τ
} AispClaimTopic;

// What is known of a well-formed document.
typedef struct {
  double density;
  int completeness;
} AispFacts;

// Judges each statement of the evidence blocks. Without `facts` only the ranges are checked.
AispClaims aisp_check_evidence(const AispDocument *document, const AispFacts *facts,
                               Diagnostics *diagnostics);

// The measure to which a statement of the evidence gives a value, if any.
AispClaimTopic aisp_claim_topic(const AispStatement *statement);
const char *aisp_claim_status_name(AispClaimStatus status);
