// Threads, and the two ways in which work is shared among them.
#include "support/os/workers.h"

#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

int workers_available(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

typedef struct {
  pthread_t thread;
  bool started;
  int index;
  void (*work)(void *context, int worker);
  void *context;
} Worker;

static void *run_worker(void *argument) {
  const Worker *worker = argument;
  worker->work(worker->context, worker->index);
  return NULL;
}

void workers_run(int jobs, void (*work)(void *context, int worker), void *context) {
  Worker *workers = heap_allocate((size_t)jobs, sizeof *workers);
  for (int i = 1; i < jobs; i++) {
    workers[i] = (Worker){.index = i, .work = work, .context = context};
    workers[i].started = pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]) == 0;
  }
  work(context, 0);
  for (int i = 1; i < jobs; i++)
    if (workers[i].started)
      pthread_join(workers[i].thread, NULL);
    else
      work(context, i);
  free(workers);
}

typedef struct {
  atomic_size_t next;
  size_t count;
  void (*work)(void *context, size_t index, int worker);
  void *context;
} Range;

static void work_on_range(void *context, int worker) {
  Range *range = context;
  for (size_t index; (index = atomic_fetch_add(&range->next, 1)) < range->count;)
    range->work(range->context, index, worker);
}

void workers_for_each(int jobs, size_t count, void (*work)(void *context, size_t index, int worker),
                      void *context) {
  Range range = {.count = count, .work = work, .context = context};
  workers_run((int)MIN((size_t)jobs, count), work_on_range, &range);
}

enum {
  WARM_SLOTS = 16
};

typedef struct Slot {
  struct Slot *next;
  Arena arena;
  void *item;
  bool done;
} Slot;

typedef struct {
  const Pipeline *pipeline;
  pthread_mutex_t taking; // held across `take`, which may wait for input
  bool ended;

  pthread_mutex_t lock; // guards the rest
  pthread_cond_t has_room;
  Slot *oldest, *newest; // the items in flight, in order
  Slot *spare;
  size_t in_flight;
  bool delivering;
} Stream;

static Slot *wait_for_slot(Stream *stream) {
  pthread_mutex_lock(&stream->lock);
  while (stream->in_flight >= stream->pipeline->window)
    pthread_cond_wait(&stream->has_room, &stream->lock);
  Slot *slot = stream->spare ? stream->spare : heap_allocate(1, sizeof *slot);
  stream->spare = slot->next;
  pthread_mutex_unlock(&stream->lock);
  *slot = (Slot){.arena = slot->arena};
  slot->item = arena_allocate(&slot->arena, 1, stream->pipeline->item_size);
  return slot;
}

static Slot *take(Stream *stream) {
  pthread_mutex_lock(&stream->taking);
  Slot *slot = stream->ended ? NULL : wait_for_slot(stream);
  if (slot && stream->pipeline->take(stream->pipeline->context, slot->item, &slot->arena)) {
    pthread_mutex_lock(&stream->lock);
    *(stream->oldest ? &stream->newest->next : &stream->oldest) = slot;
    stream->newest = slot;
    stream->in_flight++;
    pthread_mutex_unlock(&stream->lock);
  } else if (slot) {
    stream->ended = true;
    arena_free(&slot->arena);
    free(slot);
    slot = NULL;
  }
  pthread_mutex_unlock(&stream->taking);
  return slot;
}

// Whoever finishes the oldest item delivers it, and all that was waiting behind it.
static void finish(Stream *stream, Slot *finished) {
  pthread_mutex_lock(&stream->lock);
  finished->done = true;
  while (!stream->delivering && stream->oldest && stream->oldest->done) {
    Slot *slot = stream->oldest;
    // A few slots keep their memory for the next items; a backlog gives it back.
    const bool backlog = stream->in_flight > WARM_SLOTS;
    stream->delivering = true;
    pthread_mutex_unlock(&stream->lock);
    stream->pipeline->deliver(stream->pipeline->context, slot->item, &slot->arena);
    if (backlog)
      arena_free(&slot->arena);
    else
      arena_reset(&slot->arena);
    pthread_mutex_lock(&stream->lock);
    stream->delivering = false;
    stream->oldest = slot->next;
    slot->next = stream->spare;
    stream->spare = slot;
    stream->in_flight--;
    pthread_cond_signal(&stream->has_room);
  }
  pthread_mutex_unlock(&stream->lock);
}

static void work_on_stream(void *context, int worker) {
  Stream *stream = context;
  for (Slot *slot; (slot = take(stream));) {
    stream->pipeline->work(stream->pipeline->context, slot->item, &slot->arena, worker);
    finish(stream, slot);
  }
}

void pipeline_run(const Pipeline *pipeline, int jobs) {
  Stream stream = {.pipeline = pipeline,
                   .taking = PTHREAD_MUTEX_INITIALIZER,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .has_room = PTHREAD_COND_INITIALIZER};
  workers_run(jobs, work_on_stream, &stream);
  while (stream.spare) {
    Slot *slot = stream.spare;
    stream.spare = slot->next;
    arena_free(&slot->arena);
    free(slot);
  }
}

bool condition_wait(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline) {
  const time_t seconds = (time_t)deadline;
  const struct timespec until = {seconds, (long)((deadline - (double)seconds) * 1e9)};
  return pthread_cond_clockwait(condition, lock, CLOCK_MONOTONIC, &until) == 0;
}
