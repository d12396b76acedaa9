// A chain of proofs, by transitivity.
#include "engine/report/lean/path.h"

static bool write_chain(Lean *lean, const Certificate *certificate) {
  const ChainBody *chain = certificate->body;
  const Claim *claim = &certificate->claim;
  lean_begin_proof(lean, claim, false);
  const Facts reached = lean_follow(lean, chain->forward, lean_hypotheses(lean, claim), "link");
  const char *proof = lean_restate(lean, reached, claim->goals);
  if (proof)
    lean_print(lean, "\n  %s\n", proof);
  return proof;
}

const LeanWriter chain_lean = {&chain_kind, write_chain};
