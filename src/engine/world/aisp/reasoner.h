// The reasoner of a call: its solver, its limits and the equational engine.
#pragma once

#include "engine/world/call.h"
#include "verify/meaning/reasoning.h"

// For one document or one hop. The call must have begun to attest.
Reasoner call_reasoner(Call *call, Arena *arena);
// The one document of a file, which must be well formed. NULL, with located errors, otherwise.
const AispDocument *call_read_document(const Call *call, Arena *arena, const char *name,
                                       Diagnostics *diagnostics);
// The same for a text that is at hand. A fragment needs no header, and no block in particular.
const AispDocument *aisp_read_one(Arena *arena, const char *name, Text text, bool is_fragment,
                                  Diagnostics *diagnostics);
// The document of each argument. NULL after failing the call.
const AispDocument **call_read_documents(Call *call);

// The well-formed document with which the call's --proposer answers. NULL, with errors, otherwise.
const AispDocument *call_propose_document(const Call *call, const Json *question,
                                          Diagnostics *diagnostics);
