// What was found of one statement of an AISP document.
#pragma once

#include "language/aisp/evidence.h"
#include "language/aisp/lower/theory.h"

typedef struct {
  const char *kind; // "theorem", "transition", "predicate" and so on; also the code of its error
  const AispStatement *statement; // or NULL
  Text text;
  AispClaimStatus status;
  const char *by;     // what verified it
  const char *detail; // why it is refuted or unchecked
  bool is_required;   // unless it is verified, the document cannot be accepted
} AispFinding;

typedef VEC(AispFinding) AispFindings;

static inline AispFinding aisp_finding(const char *kind, const AispTheory *theory,
                                       const AispMeaning *meaning) {
  return (AispFinding){kind, meaning->statement,
                       aisp_span_text(theory->document, meaning->statement->span),
                       .detail = meaning->obstacle};
}

// Whether the definition is a safety predicate by its name: Inv…, Safe…, in either case.
static inline bool aisp_names_invariant(Text name) {
  return text_is(name, "Inv") || text_is(name, "inv") || text_starts_with(name, "Inv_") ||
         text_starts_with(name, "Invariant") || text_starts_with(name, "invariant") ||
         text_starts_with(name, "Safe") || text_starts_with(name, "safe");
}
