// A Lean text in the making, with each library and each certificate in it at most once.
#pragma once

#include "engine/report/lean.h"
#include "engine/report/lean/writer.h"
#include "support/base/map.h"

// Long proofs are deep terms, and are checked in time that the kernel has bounded already.
#define LEAN_OPTIONS                                                                               \
  "set_option linter.all false\nset_option maxRecDepth 100000\nset_option maxHeartbeats 0\n"

// Start from `{.arena, .space}`.
struct LeanDocument {
  Arena *arena;      // lives as long as the document
  const char *space; // the namespace of everything but the theorems that users asked for
  Buffer text;
  Map libraries;    // by name
  Map certificates; // by their JSON, to the name of their `claim`
  const char *fault;
};

// What a person would ask: `∀ (G : Type) [Magma G], HYPOTHESIS → GOAL` if the claim holds, and
// `∃ (G : Type) (_ : Magma G), HYPOTHESIS ∧ ¬ GOAL` if not. Other signatures list their symbols.
Text lean_statement(Arena *scratch, const Claim *claim, Stance stance);
Stance lean_stance(const Certificate *certificate);
// Includes the certificate, and returns a term that proves the claim's statement from it. If that
// has NULL data, the document's `fault` says why.
Text lean_statement_proof(LeanDocument *document, Arena *scratch, const Claim *claim,
                          const Certificate *certificate);
