// What follows from a document's rules.
#pragma once

#include "language/certificate/certificate.h"
#include "verify/meaning/finding.h"
#include "verify/tools/entailment.h"

typedef struct {
  Arena *arena;
  Solver solver;
  Budget budget; // for all the questions about one document
  // Looks for a certificate of an equational claim, which the kernel then checks. May be NULL.
  const Certificate *(*propose)(void *context, Arena *arena, const Claim *claim, double seconds);
  void *context;
} Reasoner;

// Equations go to the equational engine first.
Entailment reason(Reasoner *reasoner, const Question *question);
// Sets the finding from an entailment. A counterexample refutes it only if `may_refute`.
void finding_settle(Arena *arena, AispFinding *finding, const Entailment *entailment,
                    bool may_refute);

// Finds whether the rules contradict each other, and judges each theorem and each transition.
AispFindings aisp_reason(Reasoner *reasoner, const AispTheory *theory);
// Whether the formula speaks of a next state, through a primed name.
bool formula_has_primes(Arena *arena, const Expr *formula);
// The part of aisp_reason that is about a state machine, if the document has one.
void aisp_check_machine(Reasoner *reasoner, const AispTheory *theory, AispFindings *findings);
