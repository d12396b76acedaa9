// The codes of faults, and which fault a spent budget is.
#include "language/grammar/fault.h"

#include <inttypes.h>

const char *grammar_fault_code(GrammarFault fault) {
  static const char *const codes[] = {
      [GRAMMAR_MISMATCH] = "mismatch",       [GRAMMAR_REFUSED] = "refused",
      [GRAMMAR_UNSUPPORTED] = "unsupported", [GRAMMAR_MISSING] = "missing-reference",
      [GRAMMAR_OUT_OF_FUEL] = "fuel",        [GRAMMAR_OUT_OF_TIME] = "timeout",
  };
  return codes[fault];
}

GrammarFault grammar_fault_of_budget(const Budget *budget, Diagnostics *diagnostics) {
  if (budget->state == BUDGET_LEFT)
    return GRAMMAR_OK;
  if (budget->state == BUDGET_OUT_OF_TICKS) {
    diagnose_error(diagnostics, grammar_fault_code(GRAMMAR_OUT_OF_FUEL), NO_SPAN,
                   "the check used up its %" PRIu64 " units of fuel", budget->tick_limit);
    return GRAMMAR_OUT_OF_FUEL;
  }
  const GrammarFault fault =
      budget->state == BUDGET_OUT_OF_MEMORY ? GRAMMAR_REFUSED : GRAMMAR_OUT_OF_TIME;
  diagnose_error(diagnostics, grammar_fault_code(fault), NO_SPAN, "the check was stopped by %s",
                 budget_limit_name(budget->state));
  return fault;
}
