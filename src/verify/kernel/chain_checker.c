// Audits a chain: each link is valid by itself, and each starts where the last one ended.
#include "language/certificate/chain.h"
#include "verify/kernel/kernel.h"

static bool check_link(Check *check, Link link, Conclusion conclusion) {
  const Certificate *certificate = link.certificate;
  if (!certificate || certificate->kind->conclusion != conclusion ||
      certificate->claim.goal_count != 1)
    return check_fails(check, "a link of the chain is of the wrong sort");
  return kernel_check(check, certificate);
}

static bool check_same(Check *check, const Claim *found, const Claim *needed) {
  return check_spend(check, (found->hypothesis_count + 1) * (needed->hypothesis_count + 1)) &&
         (claim_variant(check->arena, found, needed) ||
          check_fails(check, "the links of the chain do not meet"));
}

// Checks that the path proves the claim. An empty one proves only that a law implies itself.
static bool check_path(Check *check, Path path, const Claim *claim) {
  Claim needed = *claim;
  for (size_t i = 0; i < path.count; i++) {
    if (!check_link(check, path.links[i], CONCLUDES_TRUE))
      return false;
    const Claim link = link_claim(check->arena, path.links[i]);
    needed.goals = link.goals;
    if (!signature_equal(link.signature, claim->signature) || !check_same(check, &link, &needed))
      return check_fails(check, "the links of the chain have different signatures");
    needed.hypotheses = link.goals;
    needed.hypothesis_count = 1;
  }
  return (needed.hypothesis_count == 1 &&
          law_variant(check->arena, needed.hypotheses, claim->goals, NULL, NULL)) ||
         check_fails(check, "the chain ends at another law");
}

static bool check_chain(Check *check, const Certificate *certificate) {
  const ChainBody *chain = certificate->body;
  return certificate->claim.goal_count == 1 && !chain->refutation.certificate &&
         check_path(check, chain->forward, &certificate->claim);
}

static bool check_counter_chain(Check *check, const Certificate *certificate) {
  const ChainBody *chain = certificate->body;
  const Claim *claim = &certificate->claim;
  if (claim->goal_count != 1 || !check_link(check, chain->refutation, CONCLUDES_FALSE))
    return false;
  const Claim refuted = link_claim(check->arena, chain->refutation);
  if (!signature_equal(refuted.signature, claim->signature))
    return check_fails(check, "the links of the chain have different signatures");
  if (!check_path(check, chain->onward,
                  &(Claim){claim->signature, claim->goals, 1, refuted.goals, 1}))
    return false;
  Claim inherited = refuted;
  inherited.goals = claim->goals;
  if (chain->forward.count == 0)
    return check_same(check, &inherited, claim);
  inherited.goals = claim->hypotheses;
  return claim->hypothesis_count == 1 && check_path(check, chain->forward, &inherited);
}

const Checker chain_checker = {.kind = &chain_kind, .check = check_chain};
const Checker counter_chain_checker = {.kind = &counter_chain_kind, .check = check_counter_chain};
