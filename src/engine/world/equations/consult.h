// Asking an outside program, such as a model, for what the search did not find. It is told why each
// of its proposals failed, and only the boundary decides. docs/lean.md has the protocol.
#pragma once

#include "engine/world/equations/decider.h"

extern const Option consult_options[];

typedef struct Consultant Consultant;

// NULL if the call names no proposer, or after failing it.
Consultant *consultant_open(Call *call);
// May settle an open decision. Many threads may call it.
void consult(Consultant *consultant, Decision *decision, const Json *id);
