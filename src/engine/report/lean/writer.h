// Each kind of certificate has a writer, defined by a file NAME_lean.c.
//
// A writer's declarations go in a namespace of their own, and end with the theorem `claim`:
//
//   true:   ∀ (G : Type) (point : G) (op : G → G → G) ..., HYPOTHESIS → ... → GOAL
//   false:  the negation of that
//
// `point` shows that G is not empty. Use core Lean only: no import, no native_decide, and none of
// the words that the SAIR judge forbids (see sair.c).
#pragma once

#include "language/certificate/certificate.h"

#define LEAN_FINITE "∃ all : List G, ∀ x, x ∈ all"

typedef struct LeanDocument LeanDocument;

typedef struct {
  Arena *arena; // scratch
  Buffer *out;
  const Signature *signature;
  const char *const *symbols; // each symbol's name in Lean; a magma's is `op`
  const char *point;          // an element of the carrier
  bool infix;                 // the one symbol is written as ◇
  LeanDocument *document;
} Lean;

typedef struct {
  const CertificateKind *kind;
  // Writes a valid certificate of one goal. May refuse, through lean_refuse.
  bool (*write)(Lean *lean, const Certificate *certificate);
} LeanWriter;

// Records why the certificate cannot be written, and returns false.
bool lean_refuse(Lean *lean, const char *format, ...) PRINTF_LIKE(2, 3);
// Has the document include this resource, once, ahead of the writer's namespace.
void lean_require(Lean *lean, const char *resource);
// Has the document include another certificate, once. Returns the name of its `claim`, or NULL.
const char *lean_include(Lean *lean, const Certificate *certificate);

// Writing (phrase.c)

void lean_print(Lean *lean, const char *format, ...) PRINTF_LIKE(2, 3);
// x, y, z, w, u, v, x6, x7 and so on.
void lean_variable(Lean *lean, uint32_t index);
// The first `count` variables, each after a space.
void lean_variables(Lean *lean, uint32_t count);
// In brackets unless it is a leaf, so that it can be an argument.
void lean_term(Lean *lean, const Term *term);
void lean_equation(Lean *lean, Equation equation); // `False` if it has no sides
// `∀ x y : CARRIER, PREMISE → ... → CONCLUSION`
void lean_law(Lean *lean, const Law *law, const char *carrier);
// `CARRIER → CARRIER → CARRIER`
void lean_operation_type(Lean *lean, uint32_t arity, const char *carrier);

// Proofs

// Begins `claim` with G, point, the symbols and the hypotheses h1, h2, ... in scope. A proof of the
// goal must follow. If `finite`, the last assumption is `finite : LEAN_FINITE`.
void lean_begin_proof(Lean *lean, const Claim *claim, bool finite);

// Models. Define `Carrier : Type`, `point : Carrier` and each symbol, prove each hypothesis and
// refute the goal, and then conclude.

// `theorem holdsN : LAW :=`, for the hypothesis with this index.
void lean_begin_holds(Lean *lean, const Claim *claim, size_t hypothesis);
// `theorem fails : ¬ GOAL :=`
void lean_begin_fails(Lean *lean, const Claim *claim);
void lean_conclude_model(Lean *lean, const Claim *claim);
// Both of those, for numbered elements: the goal fails at these values, which the kernel computes.
void lean_conclude_at(Lean *lean, const Claim *claim, const int64_t *values);
