// The theorem that a user asked for, and its proof from a certificate's `claim`.
#include "engine/report/lean/bridge.h"
#include "engine/report/lean/document.h"
#include "engine/report/lean/phrase.h"
#include "language/certificate/proof.h"

// An element of G that a proof of the goal has at hand, or NULL if the statement must bind one.
static const char *given_point(const Lean *lean, const Claim *claim) {
  for (size_t i = 0; i < lean->signature->count; i++)
    if (lean->signature->items[i].arity == 0)
      return lean->symbols[i];
  return claim->goals->variable_count ? "x" : NULL;
}

Stance lean_stance(const Certificate *certificate) {
  if (certificate->kind == &finite_proof_kind)
    return STANCE_HOLDS_IF_FINITE;
  return certificate->kind->conclusion == CONCLUDES_TRUE ? STANCE_HOLDS : STANCE_FAILS;
}

Text lean_statement(Arena *scratch, const Claim *claim, Stance stance) {
  const bool holds = stance != STANCE_FAILS;
  Buffer out = {.arena = scratch};
  Lean lean = lean_over(scratch, &out, claim->signature);
  lean.infix = signature_is_magma(claim->signature);
  lean_print(&lean, "%s (G : Type)", holds ? "∀" : "∃");
  if (!given_point(&lean, claim))
    lean_print(&lean, " (point : G)");
  if (lean.infix)
    lean_print(&lean, holds ? " [Magma G]" : " (_ : Magma G)");
  else
    lean_symbol_binders(&lean);
  lean_print(&lean, stance == STANCE_HOLDS_IF_FINITE ? ", (" LEAN_FINITE ") →" : ",");
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    lean_print(&lean, "\n    (");
    lean_law(&lean, &claim->hypotheses[i], "G");
    lean_print(&lean, ") %s", holds ? "→" : "∧");
  }
  lean_print(&lean, "\n    %s(", holds ? "" : "¬ ");
  lean_law(&lean, claim->goals, "G");
  lean_print(&lean, ")");
  return buffer_text(&out);
}

static bool prove(Lean *lean, const Claim *claim, const char *theorem, const Claim *stated,
                  bool finite) {
  const char *point = given_point(lean, claim);
  lean_print(lean, "fun G%s", point ? "" : " point");
  if (signature_is_magma(claim->signature)) {
    lean_print(lean, " _");
    static const char *const instance[] = {"Magma.op"};
    lean->symbols = instance;
  } else {
    lean_symbols(lean);
  }
  lean_print(lean, finite ? " finite" : "");
  lean_numbered(lean, "h", claim->hypothesis_count);
  lean_variables(lean, claim->goals->variable_count);
  lean->point = point ? point : "point";
  Fact goal = lean_apply(lean, theorem, stated, false, lean_hypotheses(lean, claim));
  if (finite && goal.proof)
    goal.proof = text_format(lean->arena, "(%s finite)", goal.proof).data;
  const char *proof = lean_restate(lean, (Facts){&goal, 1}, claim->goals);
  if (!proof)
    return false;
  lean_print(lean, " =>\n  %s", proof);
  lean_variables(lean, claim->goals->variable_count);
  return true;
}

// Were there no countermodel, every model of the hypotheses would obey the goal.
static bool refute(Lean *lean, const Claim *claim, const char *theorem, const Claim *stated) {
  lean_print(lean, "Classical.byContradiction fun none => %s ", theorem);
  lean_assume(lean, stated);
  lean_print(lean, "\n  have goal : ");
  lean_law(lean, claim->goals, "G");
  lean_print(lean, " :=\n    Classical.byContradiction fun fails => none ⟨G, %s",
             given_point(lean, claim) ? "" : "point, ");
  for (size_t i = 0; i < claim->signature->count; i++)
    lean_print(lean, "%s, ", signature_is_magma(claim->signature) ? "⟨op⟩" : lean->symbols[i]);
  const Facts hypotheses = lean_hypotheses(lean, stated);
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const char *proof = lean_restate(lean, hypotheses, &claim->hypotheses[i]);
    if (!proof)
      return false;
    lean_print(lean, "%s, ", proof);
  }
  const char *proof = lean_restate(lean, (Facts){&(Fact){claim->goals, "goal"}, 1}, stated->goals);
  if (proof)
    lean_print(lean, "fails⟩\n  %s", proof);
  return proof;
}

Text lean_statement_proof(LeanDocument *document, Arena *scratch, const Claim *claim,
                          const Certificate *certificate) {
  Buffer out = {.arena = scratch};
  Lean lean = lean_over(scratch, &out, claim->signature);
  lean.document = document;
  const Stance stance = lean_stance(certificate);
  const Claim *stated = &certificate->claim;
  const char *theorem = NULL;
  if (certificate->kind->conclusion == CONCLUDES_OBSTRUCTED && stance != STANCE_HOLDS_IF_FINITE)
    lean_refuse(&lean, "an obstruction decides nothing");
  else if (!signature_equal(claim->signature, certificate->claim.signature))
    lean_refuse(&lean, "the certificate is about another signature");
  else
    theorem = lean_include(&lean, certificate);
  if (theorem &&
      (stance == STANCE_FAILS ? refute(&lean, claim, theorem, stated)
                              : prove(&lean, claim, theorem, stated, stance != STANCE_HOLDS)))
    return buffer_text(&out);
  return (Text){};
}
