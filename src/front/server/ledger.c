// A fixed number of places, of which the one that finished first is reused.
#include "front/server/ledger.h"

#include <sodium.h>

#include "support/base/budget.h"
#include "support/base/limits.h"

#define MOST_KEPT_BYTES (256 * MEBIBYTE)

static void finish(Job *job) {
  LedgerPlace *place = job->context;
  pthread_mutex_lock(&place->ledger->lock);
  place->finished_at = clock_seconds();
  pthread_mutex_unlock(&place->ledger->lock);
}

static size_t bytes_held(const LedgerPlace *place) {
  return place->finished_at > 0 ? place->job.output.capacity : 0;
}

// NULL if every job is unfinished.
static LedgerPlace *make_room(Ledger *ledger) {
  for (;;) {
    LedgerPlace *oldest = NULL, *vacant = NULL;
    size_t kept = 0;
    for (LedgerPlace *place = ledger->places; place < ledger->places + LEDGER_PLACES; place++) {
      kept += bytes_held(place);
      if (!*place->id)
        vacant = place;
      else if (place->finished_at > 0 && (!oldest || place->finished_at < oldest->finished_at))
        oldest = place;
    }
    if (!oldest || (vacant && kept <= MOST_KEPT_BYTES))
      return vacant;
    job_clear(&oldest->job);
    *oldest = (LedgerPlace){};
  }
}

bool ledger_submit(Ledger *ledger, Jobs *jobs, const Job *job, char id[JOB_ID_DIGITS + 1]) {
  uint8_t random[JOB_ID_DIGITS / 2];
  randombytes_buf(random, sizeof random);
  sodium_bin2hex(id, JOB_ID_DIGITS + 1, random, sizeof random);
  pthread_mutex_lock(&ledger->lock);
  LedgerPlace *place = make_room(ledger);
  const bool is_admitted = place && jobs_admit(jobs);
  if (is_admitted) {
    *place = (LedgerPlace){ledger, .job = {job->operation, job->request, finish, place,
                                           .answers_in_json = job->answers_in_json}};
    memcpy(place->id, id, sizeof place->id);
    jobs_submit(jobs, &place->job);
  }
  pthread_mutex_unlock(&ledger->lock);
  return is_admitted;
}

bool ledger_look(Ledger *ledger, Text id, bool cancels, JobVisitor *visit, void *context) {
  bool is_found = false;
  pthread_mutex_lock(&ledger->lock);
  for (const LedgerPlace *place = ledger->places; place < ledger->places + LEDGER_PLACES; place++)
    if (id.size && text_is(id, place->id)) {
      if (cancels)
        lawbook_cancel(place->job.request);
      visit(context, &place->job, place->finished_at > 0);
      is_found = true;
    }
  pthread_mutex_unlock(&ledger->lock);
  return is_found;
}

void ledger_free(Ledger *ledger) {
  for (size_t i = 0; i < LEDGER_PLACES; i++)
    job_clear(&ledger->places[i].job);
}
