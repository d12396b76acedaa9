// Follows a path of proofs.
#include "engine/report/lean/path.h"

Facts lean_follow(Lean *lean, Path path, Facts facts, const char *stem) {
  for (size_t i = 0; i < path.count; i++) {
    const Link link = path.links[i];
    const Claim stated = link_claim(lean->arena, link);
    const char *theorem = lean_include(lean, link.certificate);
    Fact *reached = NEW(lean->arena, Fact);
    if (theorem)
      *reached = lean_apply(lean, theorem, &stated, link.mirrored, facts);
    facts = (Facts){reached, 1};
    if (!reached->proof)
      break;
    const char *name = text_format(lean->arena, "%s%zu", stem, i + 1).data;
    lean_print(lean, "\n  have %s : ", name);
    lean_law(lean, reached->law, "G");
    lean_print(lean, " := %s", reached->proof);
    reached->proof = name;
  }
  return facts;
}
