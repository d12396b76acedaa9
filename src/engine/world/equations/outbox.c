// A thread that waits for commits, so that the workers need not.
#include "engine/world/equations/outbox.h"

#include "support/base/limits.h"
#include "support/os/workers.h"

#include <time.h>

#define MOST_PENDING_BYTES (4 * MEBIBYTE)

// After a commit, answers gather for this long, so that they share the next.
#define GATHERING_SECONDS 0.02

typedef struct {
  Buffer text;
  VEC(Ticket) tickets;
} Bag;

struct Outbox {
  Call *call;
  Book *book;
  pthread_t printer;
  bool has_printer;
  bool has_failed;

  pthread_mutex_t lock; // guards the rest
  pthread_cond_t changed;
  Bag pending;
  bool is_printing;
  bool is_closing;
};

Outbox *outbox_open(Call *call) {
  Outbox *outbox = heap_allocate(1, sizeof *outbox);
  *outbox = (Outbox){call, session_book(call->session), .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
  return outbox;
}

static void await_ticket(Outbox *outbox, Ticket ticket) {
  Arena scratch = {};
  Diagnostics diagnostics = {.arena = &scratch};
  if (!outbox->has_failed && !book_wait(outbox->book, ticket, &diagnostics)) {
    outbox->has_failed = true;
    call_fail_with(outbox->call, &diagnostics);
    atomic_store(&outbox->call->cancelled, true);
  }
  arena_free(&scratch);
}

static void print(Outbox *outbox, Text text) {
  if (!outbox->has_failed)
    call_print(outbox->call, text);
}

static void gather(Outbox *outbox) {
  const double deadline = clock_seconds() + GATHERING_SECONDS;
  while (!outbox->is_closing && outbox->pending.text.size < MOST_PENDING_BYTES &&
         condition_wait(&outbox->changed, &outbox->lock, deadline))
    continue;
}

static void *run_printer(void *context) {
  Outbox *outbox = context;
  pthread_mutex_lock(&outbox->lock);
  for (;;) {
    while (!outbox->pending.tickets.count && !outbox->is_closing)
      pthread_cond_wait(&outbox->changed, &outbox->lock);
    Bag bag = outbox->pending;
    if (bag.tickets.count == 0)
      break;
    outbox->pending = (Bag){};
    outbox->is_printing = true;
    pthread_cond_broadcast(&outbox->changed);
    pthread_mutex_unlock(&outbox->lock);
    VEC_EACH (ticket, bag.tickets)
      await_ticket(outbox, *ticket);
    print(outbox, buffer_text(&bag.text));
    buffer_free(&bag.text);
    pthread_mutex_lock(&outbox->lock);
    outbox->is_printing = false;
    // A program that asks, and waits for the answer before it asks again, is not kept waiting.
    if (outbox->pending.tickets.count)
      gather(outbox);
    vec_free(&bag.tickets);
  }
  pthread_mutex_unlock(&outbox->lock);
  return NULL;
}

void outbox_post(Outbox *outbox, Ticket ticket, Text text) {
  pthread_mutex_lock(&outbox->lock);
  while (outbox->pending.text.size >= MOST_PENDING_BYTES)
    pthread_cond_wait(&outbox->changed, &outbox->lock);
  const bool must_wait = outbox->is_printing || outbox->pending.tickets.count ||
                         !book_is_settled(outbox->book, ticket);
  if (must_wait && !outbox->has_printer)
    outbox->has_printer = pthread_create(&outbox->printer, NULL, run_printer, outbox) == 0;
  if (must_wait && outbox->has_printer) {
    buffer_add(&outbox->pending.text, text);
    vec_push(NULL, &outbox->pending.tickets, ticket);
    if (outbox->pending.tickets.count == 1 || outbox->pending.text.size >= MOST_PENDING_BYTES)
      pthread_cond_broadcast(&outbox->changed);
  } else {
    await_ticket(outbox, ticket);
    print(outbox, text);
  }
  pthread_mutex_unlock(&outbox->lock);
}

void outbox_close(Outbox *outbox) {
  pthread_mutex_lock(&outbox->lock);
  outbox->is_closing = true;
  pthread_cond_broadcast(&outbox->changed);
  pthread_mutex_unlock(&outbox->lock);
  if (outbox->has_printer)
    pthread_join(outbox->printer, NULL);
  free(outbox);
}
