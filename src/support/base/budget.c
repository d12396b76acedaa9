// The slow path of spending: the limits themselves.
#include "support/base/budget.h"

#include <time.h>

enum {
  TICKS_BETWEEN_LOOKS = 8192
};

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool is_raised(const atomic_bool *flag) {
  return flag && atomic_load_explicit(flag, memory_order_relaxed);
}

static bool end(Budget *budget, BudgetState state) {
  if (budget->state == BUDGET_LEFT)
    budget->state = state;
  budget->next_look = 0;
  return false;
}

bool budget_look(Budget *budget) {
  if (budget->state != BUDGET_LEFT)
    return false;
  if (budget->tick_limit && budget->ticks > budget->tick_limit)
    return end(budget, BUDGET_OUT_OF_TICKS);
  if (is_raised(budget->cancelled) || is_raised(budget->superseded))
    return end(budget, BUDGET_CANCELLED);
  if (budget->deadline > 0 && clock_seconds() >= budget->deadline)
    return end(budget, BUDGET_OUT_OF_TIME);
  budget->next_look = budget->ticks + TICKS_BETWEEN_LOOKS;
  if (budget->tick_limit)
    budget->next_look = MIN(budget->next_look, budget->tick_limit);
  return true;
}

bool budget_hold(Budget *budget, size_t bytes) {
  if (budget->memory_limit && bytes > budget->memory_limit)
    return end(budget, BUDGET_OUT_OF_MEMORY);
  return budget->state == BUDGET_LEFT;
}

Budget budget_part(const Budget *whole, uint64_t ticks) {
  Budget part = *whole;
  if (whole->tick_limit)
    ticks = MIN(ticks, whole->tick_limit - MIN(whole->ticks, whole->tick_limit));
  part.tick_limit = MAX(ticks, 1);
  part.ticks = part.next_look = 0;
  return part;
}

const char *budget_limit_name(BudgetState state) {
  static const char *const names[] = {
      [BUDGET_LEFT] = "no limit",
      [BUDGET_OUT_OF_TICKS] = "the work limit",
      [BUDGET_OUT_OF_TIME] = "the time limit",
      [BUDGET_OUT_OF_MEMORY] = "the memory limit",
      [BUDGET_CANCELLED] = "an interruption",
  };
  return names[state];
}
