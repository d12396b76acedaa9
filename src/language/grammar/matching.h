// What every kind of grammar has at hand while it matches one subject.
#pragma once

#include "language/grammar/fault.h"
#include "support/base/limits.h"
#include "support/json/json.h"

typedef struct PatternScratch PatternScratch;

// Once the budget or a halt has ended it, no result of a match means anything.
typedef struct {
  Arena *arena;
  Budget *budget;
  Diagnostics *diagnostics;
  GrammarFault halted;
  const char *pointer;      // of the value that was rejected
  PatternScratch *patterns; // made on first use
  size_t depth;
} Matching;

static inline bool matching_spend(Matching *matching, uint64_t ticks) {
  return budget_spend(matching->budget, ticks) && matching->halted == GRAMMAR_OK;
}

// Gives up without a verdict. Returns false.
bool matching_halt(Matching *matching, GrammarFault fault, const char *format, ...)
    PRINTF_LIKE(3, 4);

// The same, for a number that decimal_read refuses.
bool matching_halt_on_exponent(Matching *matching);

// Goes one rule deeper, until `depth` is lowered again. False if the match must end instead.
static inline bool matching_enter(Matching *matching) {
  enum {
    DEEPEST = 6 * LIMIT_NESTING
  };
  if (matching->depth == DEEPEST)
    return matching_halt(matching, GRAMMAR_REFUSED, "rules nest deeper than the limit of %d",
                         DEEPEST);
  const bool goes_on = matching_spend(matching, 2);
  matching->depth += goes_on;
  return goes_on;
}

// Says why `value`, which is part of `root`, does not conform.
void matching_reject(Matching *matching, const Json *root, const Json *value, const char *format,
                     ...) PRINTF_LIKE(4, 5);

// A value as a message shows it: scalars as they are, cut short, and the rest by kind and size.
const char *value_in_brief(Arena *arena, const Json *value);
// The start of a long text, cut between characters and marked as cut.
const char *text_in_brief(Arena *arena, Text text);
