// Proofs by cases as Lean scripts, with a line for each step. Elements are the numbers v0, v1 and
// so on, and facts are f0, f1. An axiom takes its premises, and then a refutation of each case.
#pragma once

#include "engine/report/lean/writer.h"
#include "language/certificate/derivation.h"

typedef struct {
  Lean *lean;
  const Axiomatics *axioms;
  const char *spellings[PREDICATE_COUNT]; // each is applied to its atom's variables
  const char *library;                    // the namespace of the first axioms
  size_t library_axioms;
} Script;

// ` f3 f4 f5`
void script_facts(const Script *script, size_t first, size_t count);
// `∀ {v0 v1 : Nat}, ATOM → ATOM → `, which binds the variables that are not in `bound`.
void script_premises(const Script *script, Atoms atoms, uint64_t bound);
// `theorem NAME : STATEMENT := `, or the same with another keyword.
void script_begin_axiom(const Script *script, const char *keyword, const Axiom *axiom);
// The lines of a valid derivation.
void script_derivation(const Script *script, const Obligation *obligation, Derivation derivation);
// `theorem obligationN`, whole.
void script_obligation(const Script *script, size_t number, Derivation derivation);
