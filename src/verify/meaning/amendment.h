// Whether a changed document keeps the invariants of the old one.
#pragma once

#include "verify/meaning/reasoning.h"

// One required finding for each invariant of ⟦Ω⟧, and one for whatever else is now refuted.
// An invariant that followed from the other blocks must still follow. One that did not is an
// axiom: it must stay, and what it says must not change.
AispFindings aisp_check_amendment(Reasoner *reasoner, const AispTheory *before,
                                  const AispTheory *after);
