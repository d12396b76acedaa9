// A rewrite proof: lemmas, then the goals, each shown by a chain of rewrites with explicit
// positions and substitutions. Checking one needs no search and no unification.
#pragma once

#include "language/certificate/certificate.h"

typedef enum {
  CITES_HYPOTHESIS,
  CITES_LEMMA,   // an earlier one
  CITES_PREMISE, // of the law being shown, as it stands: such a step has no values
} Citation;

typedef struct Step Step;

// Leads from the left side of an equation to its right side. Its terms use only the variables of
// the law being shown; a law with none may use variable 0, for any element of the carrier.
typedef struct {
  const Step *steps;
  uint32_t count;
} Chain;

// Replaces an instance of one side of the cited law's conclusion by that of the other side.
// A step that cites a denial is a contradiction: it ends its chain, whatever was to be shown.
struct Step {
  Citation cites;
  uint32_t index;
  bool reversed;        // from right to left
  uint32_t path_length; // 0 at the root
  const uint32_t *path; // the argument to enter at each level, from 0
  uint32_t value_count;
  uint32_t premise_count;
  const Term *const *values; // one for each variable of the cited law
  const Chain *premises;     // one for the instance of each of its premises
};

// Two maps of `variable`, with the other variables held fixed. If outer(inner(x)) = x then, in a
// finite carrier, inner(outer(x)) = x.
typedef struct {
  const Term *outer;
  const Term *inner;
  uint32_t variable;
} Inversion;

typedef struct {
  Law law;
  Chain chain;
  // NULL, but for some lemmas of a finite proof. Then the law is inner(outer(x)) = x, with no
  // premises, and the chain shows outer(inner(x)) = x.
  const Inversion *inversion;
} Lemma;

typedef struct {
  const Lemma *lemmas;
  size_t lemma_count;
  const Chain *goals; // one for each goal of the claim
} Proof;

// The body of both is a Proof.
extern const CertificateKind proof_kind;
// The goals hold in every finite model of the hypotheses, so no finite countermodel exists.
extern const CertificateKind finite_proof_kind;

// The law that `step` cites in a chain that shows `shown`, after the first `lemma_count` lemmas.
// False if there is no such law, or if the step's values and premises do not fit it in number.
bool step_cited_law(const Certificate *proof, size_t lemma_count, const Law *shown,
                    const Step *step, Law *cited);
// What the step, which cites `equation`, makes of `term`. NULL if it does not apply there.
const Term *step_apply(Arena *arena, const Step *step, Equation equation, const Term *term);
// An equation of the cited law under the step's values.
Equation step_instance(Arena *arena, const Step *step, Equation equation);
// outer(inner(x)), where x is `variable`, and every variable is below `variable_count`.
const Term *term_compose(Arena *arena, const Term *outer, const Term *inner, uint32_t variable,
                         uint32_t variable_count);
// The equation that the lemma's chain shows.
Equation lemma_chain_ends(Arena *arena, const Lemma *lemma);

// The same proof of `goal_count` goals, without the lemmas that none of them needs.
const Proof *proof_prune(Arena *arena, const Proof *proof, size_t goal_count);
// The steps in all of its chains.
size_t proof_step_count(const Proof *proof, size_t goal_count);
