// Why a grammar did not compile, or a subject did not match.
#pragma once

#include "support/base/budget.h"
#include "support/base/diagnostic.h"

typedef enum {
  GRAMMAR_OK,
  GRAMMAR_MISMATCH,    // the subject is not in the grammar's language
  GRAMMAR_REFUSED,     // the grammar is malformed or endless, or something is past a limit
  GRAMMAR_UNSUPPORTED, // it needs what these parsers do not have
  GRAMMAR_MISSING,     // it refers to a rule or a schema that is not there
  GRAMMAR_OUT_OF_FUEL,
  GRAMMAR_OUT_OF_TIME,
} GrammarFault;

// The code of the diagnostics that report it.
const char *grammar_fault_code(GrammarFault fault);

// Reports which limit ended a budget, and returns the fault for it. GRAMMAR_OK if none did.
GrammarFault grammar_fault_of_budget(const Budget *budget, Diagnostics *diagnostics);
