// A refutation by contraposition: if the claim held, the chain would prove a refuted claim.
#include "engine/report/lean/path.h"
#include "engine/report/lean/phrase.h"

static bool write_counter_chain(Lean *lean, const Certificate *certificate) {
  const ChainBody *chain = certificate->body;
  const Link link = chain->refutation;
  const Claim *claim = &certificate->claim;
  const char *refutation = lean_include(lean, link.certificate);
  if (!refutation)
    return false;
  lean_begin_refutation(lean, claim);
  lean_print(lean, "\n  fun implies => %s ", refutation);
  lean_assume(lean, &link.certificate->claim);
  // The model of a mirrored link is the dual of the one that its certificate speaks of.
  for (size_t i = 0; link.mirrored && i < lean->signature->count; i++) {
    lean_print(lean, "\n  let %s :=", lean->symbols[i]);
    lean_operation(lean, i, true);
  }
  const Claim refuted = link_claim(lean->arena, link);
  const Facts given = lean_follow(lean, chain->forward, lean_hypotheses(lean, &refuted), "link");
  const Fact goal = lean_apply(lean, "implies", claim, false, given);
  const Facts reached = lean_follow(lean, chain->onward, (Facts){&goal, 1}, "onward");
  const char *proof = lean_restate(lean, reached, refuted.goals);
  if (proof)
    lean_print(lean, "\n  %s\n", proof);
  return proof;
}

const LeanWriter counter_chain_lean = {&counter_chain_kind, write_counter_chain};
