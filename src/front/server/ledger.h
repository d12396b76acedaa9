// The jobs that clients poll for. The result of a finished one is kept until its place is needed.
#pragma once

#include <pthread.h>

#include "front/server/jobs.h"

enum {
  LEDGER_PLACES = 256,
  JOB_ID_DIGITS = 24,
};

typedef struct Ledger Ledger;

typedef struct {
  Ledger *ledger;
  char id[JOB_ID_DIGITS + 1]; // empty if the place is free
  Job job;
  double finished_at; // or 0
} LedgerPlace;

// Start from `{.lock = PTHREAD_MUTEX_INITIALIZER}`.
struct Ledger {
  pthread_mutex_t lock;
  LedgerPlace places[LEDGER_PLACES];
};

// Takes over the job's request, and submits it. False, and it is still the caller's, if there is no
// room.
bool ledger_submit(Ledger *ledger, Jobs *jobs, const Job *job, char id[JOB_ID_DIGITS + 1]);

typedef void JobVisitor(void *context, const Job *job, bool is_finished);

// Shows the job to `visit`, after cancelling it if that is asked for. False if there is none.
bool ledger_look(Ledger *ledger, Text id, bool cancels, JobVisitor *visit, void *context);

void ledger_free(Ledger *ledger); // once its jobs have finished
