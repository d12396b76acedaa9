// How much work may still be done. Effort is counted in ticks, so that runs repeat; a tick stands
// for about 10 ns of work. The clock and cancellation are looked at every few thousand ticks.
#pragma once

#include "support/base/common.h"

#include <stdatomic.h>

#define TICKS_PER_SECOND UINT64_C(100000000)

typedef enum {
  BUDGET_LEFT,
  BUDGET_OUT_OF_TICKS,
  BUDGET_OUT_OF_TIME,
  BUDGET_OUT_OF_MEMORY,
  BUDGET_CANCELLED,
} BudgetState;

// A zero limit is no limit, so a zeroed Budget never runs out. One thread spends it.
typedef struct {
  uint64_t tick_limit;
  double deadline; // on the scale of clock_seconds
  size_t memory_limit;
  const atomic_bool *cancelled;  // by the user
  const atomic_bool *superseded; // by another thread's answer

  uint64_t ticks; // spent so far
  uint64_t next_look;
  BudgetState state;
} Budget;

double clock_seconds(void); // monotonic

// Looks at every limit now. False once one was reached, and from then on.
bool budget_look(Budget *budget);

static inline bool budget_spend(Budget *budget, uint64_t ticks) {
  budget->ticks += ticks;
  return budget->ticks < budget->next_look || budget_look(budget);
}

// False, and the budget ends, if the work may not hold this much memory in all.
bool budget_hold(Budget *budget, size_t bytes);
// A fresh budget for a part of the work: at most `ticks`, under the same other limits.
// Spend the part's ticks from the whole afterwards.
Budget budget_part(const Budget *whole, uint64_t ticks);
// "the time limit", and the like.
const char *budget_limit_name(BudgetState state);
