// The doors for AISP: a document, and the binding of two contracts.
#pragma once

#include "language/aisp/validate.h"
#include "verify/boundary/evidence.h"
#include "verify/meaning/binding.h"
#include "verify/meaning/data.h"

#define CLAIM_AISP_DOCUMENT "aisp-document"
#define CLAIM_AISP_BINDING "aisp-binding"

typedef struct {
  const ClaimTerms *terms;
  const AispDocument *document;
  const AispRules *rules;
  Text data; // JSON for its predicates, or NULL data
  // Or else, the protocol of which it is a record:
  const AispProtocol *protocol;
  Text protocol_source, type;
} AispCase;

typedef struct {
  AispValidation validation;
  AispFindings findings;
  size_t meaningful, lowered; // statements
} AispReport;

BodyClaim *aisp_claim(Arena *arena, const AispCase *asked);
// Witnesses a document that is valid, and of which nothing is refuted. The evidence lists each
// claim as verified or unchecked. `diagnostics` holds the parser's faults, and gains the rest.
Ruling aisp_door(Reasoner *reasoner, const AispCase *asked, AispReport *report,
                 Diagnostics *diagnostics);
// The rules that a recorded claim was made under.
AispRules aisp_recorded_rules(Arena *arena, BodyClaim *claim);

// Witnesses the states 3 and 0, which are proved.
Ruling binding_door(Reasoner *reasoner, const ClaimTerms *terms, const Hop *hop,
                    HopBinding *binding);
