// The door for the grammar conformance protocol: a body passes if the grammar accepts it and every
// invariant holds.
#pragma once

#include "language/grammar/grammar.h"
#include "language/logic/invariants.h"
#include "verify/boundary/evidence.h"

typedef struct {
  Text kind;
  GrammarOptions options;   // but for its `kind`
  GrammarSource invariants; // ProofIR or AISP; NULL data for none
  const ClaimTerms *terms;
} GrammarBrief;

// A grammar with its invariants, compiled once. Threads may share it.
typedef struct GrammarCase GrammarCase;

// Never fails: a grammar that does not compile refuses every body. It borrows what the brief names.
GrammarCase *grammar_case_open(Arena *arena, const GrammarBrief *brief, Budget *budget,
                               Diagnostics *diagnostics);
// The same for a recorded claim. NULL if that is malformed.
GrammarCase *grammar_case_restore(Arena *arena, BodyClaim *claim, const ClaimTerms *terms,
                                  Budget *budget, Diagnostics *diagnostics);
void grammar_case_close(GrammarCase *grammar);

typedef struct {
  Text bytes;
  BodyFormat format;
  Text kind; // the claim's `subjectKind`
  // Follows a CID for the invariants. May be NULL.
  const Exhibit *(*resolve)(const void *context, Arena *arena, const Cid *cid);
  const void *context;
} GrammarBody;

extern const char *const body_format_names[BODY_BYTES + 1];

typedef struct {
  bool conforms;
  RefusalReason reason; // unless it does
  const char *message;
  const char *pointer; // of the value that was rejected, or NULL
  Facts facts;         // that break an invariant
  Exhibits followed;
} Conformance;

// Both allocate in the arena of the diagnostics. The first makes no claim and no evidence.
Conformance grammar_judge(const GrammarCase *grammar, const GrammarBody *body, Budget *budget,
                          Diagnostics *diagnostics);
Ruling grammar_door(const GrammarCase *grammar, const GrammarBody *body, Budget *budget,
                    Conformance *conformance, Diagnostics *diagnostics);
// Why every body is refused, or else a conformance.
Conformance grammar_case_standing(const GrammarCase *grammar);
// The claim about a body, apart from what its invariants follow.
BodyClaim *grammar_claim(Arena *arena, const GrammarCase *grammar, const GrammarBody *body);
