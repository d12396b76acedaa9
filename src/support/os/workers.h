// Running work on several cores. The calling thread is worker 0, and each function returns when
// all the work is done.
#pragma once

#include "support/base/arena.h"

#include <pthread.h>

// The cores that this process may use.
int workers_available(void);

// Calls `work` once on each of `jobs` threads. If threads cannot be had, the rest run in turn.
void workers_run(int jobs, void (*work)(void *context, int worker), void *context);

// Calls `work` once for each index below `count`, handing the indices out in order.
void workers_for_each(int jobs, size_t count, void (*work)(void *context, size_t index, int worker),
                      void *context);

// A stream whose items are worked on in parallel and delivered in order, in bounded memory.
// Each item starts zeroed, and has an arena that lives until it is delivered.
typedef struct {
  size_t item_size;
  size_t window; // the most items between `take` and `deliver`
  void *context;
  bool (*take)(void *context, void *item, Arena *arena); // one at a time; false at the end
  void (*work)(void *context, void *item, Arena *arena, int worker);
  void (*deliver)(void *context, void *item, Arena *arena); // one at a time
} Pipeline;

void pipeline_run(const Pipeline *pipeline, int jobs);

// Waits for a signal, until a deadline on the scale of clock_seconds. False if that has passed.
bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);
