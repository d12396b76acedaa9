// Group commit.
#include "remember/book/scribe.h"

#include "support/base/limits.h"
#include "support/os/workers.h"

#define GATHERING_SECONDS 0.05
#define MOST_QUEUED_BYTES (16 * MEBIBYTE)

typedef VEC(Write) Writes;

struct Scribe {
  const char *folder;
  Store *store;
  pthread_t thread;
  pthread_mutex_t lock; // guards the rest
  pthread_cond_t has_work;
  pthread_cond_t has_settled;
  Writes queued;
  size_t queued_bytes;
  Ticket issued;
  Ticket settled;
  Ticket awaited;
  Ticket flushed;
  Ticket first_failed; // every write that failed is in this range
  Ticket last_failed;
  Buffer failure;
  bool has_thread;
  bool is_closing;
};

Scribe *scribe_new(const char *folder) {
  Scribe *scribe = heap_allocate(1, sizeof *scribe);
  *scribe = (Scribe){folder, .lock = PTHREAD_MUTEX_INITIALIZER,
                     .has_work = PTHREAD_COND_INITIALIZER, .has_settled = PTHREAD_COND_INITIALIZER};
  return scribe;
}

static void record_failure(Scribe *scribe, Ticket first, Ticket last, const char *reason) {
  if (!scribe->first_failed || first < scribe->first_failed)
    scribe->first_failed = first;
  scribe->last_failed = MAX(scribe->last_failed, last);
  scribe->failure.size = 0;
  buffer_add_string(&scribe->failure, reason);
}

static void apply_all(Scribe *scribe, Writes writes) {
  if (!scribe->store)
    scribe->store = store_open(scribe->folder, STORE_WRITES);
  store_run(scribe->store, "BEGIN IMMEDIATE", NULL);
  VEC_EACH (write, writes) {
    if (write->apply)
      write->apply(scribe->store, &write->arena, write->data);
    arena_free(&write->arena);
  }
  store_run(scribe->store, "COMMIT", NULL);
}

// Called with the lock, which it releases meanwhile.
static void commit_queued(Scribe *scribe) {
  Writes writes = scribe->queued;
  const Ticket last = scribe->issued;
  scribe->queued = (Writes){};
  scribe->queued_bytes = 0;
  pthread_cond_broadcast(&scribe->has_settled);
  pthread_mutex_unlock(&scribe->lock);
  apply_all(scribe, writes);
  vec_free(&writes);
  pthread_mutex_lock(&scribe->lock);
  if (store_fault(scribe->store)) {
    record_failure(scribe, scribe->settled + 1, last, store_fault(scribe->store));
    store_close(scribe->store); // which rolls back
    scribe->store = NULL;
  }
  scribe->settled = last;
  pthread_cond_broadcast(&scribe->has_settled);
}

static bool may_gather(const Scribe *scribe) {
  return !scribe->is_closing && scribe->awaited <= scribe->settled &&
         scribe->queued_bytes < MOST_QUEUED_BYTES;
}

static void *run(void *context) {
  Scribe *scribe = context;
  pthread_mutex_lock(&scribe->lock);
  while (scribe->queued.count || !scribe->is_closing) {
    if (!scribe->queued.count) {
      pthread_cond_wait(&scribe->has_work, &scribe->lock);
      continue;
    }
    const double deadline = clock_seconds() + GATHERING_SECONDS;
    while (may_gather(scribe) && condition_wait(&scribe->has_work, &scribe->lock, deadline))
      continue;
    commit_queued(scribe);
  }
  pthread_mutex_unlock(&scribe->lock);
  return NULL;
}

void scribe_free(Scribe *scribe) {
  pthread_mutex_lock(&scribe->lock);
  scribe->is_closing = true;
  pthread_cond_signal(&scribe->has_work);
  pthread_mutex_unlock(&scribe->lock);
  if (scribe->has_thread)
    pthread_join(scribe->thread, NULL);
  store_close(scribe->store);
  buffer_free(&scribe->failure);
  free(scribe);
}

static Ticket enqueue(Scribe *scribe, Write write, const char *failure) {
  pthread_mutex_lock(&scribe->lock);
  while (scribe->queued_bytes >= MOST_QUEUED_BYTES)
    pthread_cond_wait(&scribe->has_settled, &scribe->lock);
  const Ticket ticket = ++scribe->issued;
  if (!scribe->has_thread)
    scribe->has_thread = pthread_create(&scribe->thread, NULL, run, scribe) == 0;
  if (scribe->has_thread) {
    vec_push(NULL, &scribe->queued, write);
    scribe->queued_bytes += write.arena.bytes;
  } else {
    failure = "the thread that writes the book cannot be started";
    scribe->settled = ticket;
    arena_free(&write.arena);
  }
  if (failure)
    record_failure(scribe, ticket, ticket, failure);
  if (scribe->queued.count == 1 || !may_gather(scribe))
    pthread_cond_signal(&scribe->has_work);
  pthread_mutex_unlock(&scribe->lock);
  return ticket;
}

Ticket scribe_queue(Scribe *scribe, Write write) {
  return enqueue(scribe, write, NULL);
}

Ticket scribe_refuse(Scribe *scribe, const char *reason) {
  return enqueue(scribe, (Write){}, reason);
}

bool scribe_is_settled(Scribe *scribe, Ticket ticket) {
  pthread_mutex_lock(&scribe->lock);
  const bool is_settled = ticket <= scribe->settled;
  pthread_mutex_unlock(&scribe->lock);
  return is_settled;
}

// Waits for the tickets from `first` to `last`. Called with the lock.
static bool await(Scribe *scribe, Ticket first, Ticket last, Diagnostics *diagnostics) {
  if (last > MAX(scribe->settled, scribe->awaited)) {
    scribe->awaited = last;
    pthread_cond_signal(&scribe->has_work);
  }
  while (scribe->settled < last)
    pthread_cond_wait(&scribe->has_settled, &scribe->lock);
  if (last == 0 || first > scribe->last_failed || last < scribe->first_failed)
    return true;
  diagnose_error(diagnostics, "book", NO_SPAN, "cannot write the book: %s",
                 buffer_text(&scribe->failure).data);
  return false;
}

bool scribe_wait(Scribe *scribe, Ticket ticket, Diagnostics *diagnostics) {
  pthread_mutex_lock(&scribe->lock);
  const bool is_kept = await(scribe, ticket, ticket, diagnostics);
  pthread_mutex_unlock(&scribe->lock);
  return is_kept;
}

bool scribe_flush(Scribe *scribe, Diagnostics *diagnostics) {
  pthread_mutex_lock(&scribe->lock);
  const Ticket last = scribe->issued;
  const bool is_kept = await(scribe, scribe->flushed + 1, last, diagnostics);
  scribe->flushed = MAX(scribe->flushed, last);
  pthread_mutex_unlock(&scribe->lock);
  return is_kept;
}
