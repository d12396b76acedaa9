// The grammar that a call names, with its options.
#pragma once

#include "engine/world/call.h"
#include "verify/boundary/grammar_door.h"

extern const Option grammar_options[];

typedef struct {
  GrammarCase *compiled;
  Diagnostics diagnostics; // of the grammar and the invariants
  GrammarKind kind;
  Text subject_kind;
} CallGrammar;

// False after failing the call. Close `compiled` otherwise.
bool call_grammar(Call *call, CallGrammar *grammar);
// For compiling or matching so many bytes.
Budget grammar_budget(const Call *call, size_t bytes);
