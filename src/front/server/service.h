// What the server answers to each request, apart from how HTTP is spoken.
#pragma once

#include "front/server/guard.h"
#include "front/server/ledger.h"
#include "front/server/metrics.h"
#include "front/server/recent.h"

typedef struct {
  lawbook_session *session;
  Recent recent;
  Guard guard;
  Jobs *jobs;
  Ledger ledger;
  Metrics metrics;
} Service;

// One request and its response. Start from zero, fill in the head, and end with exchange_free.
typedef struct {
  const char *method, *path;
  const char *host, *origin, *authorization, *prefer; // each may be NULL
  Buffer body;

  unsigned code; // 0 until there is a response
  const char *type;
  const char *boundary;
  Buffer response;
  char job_id[JOB_ID_DIGITS + 1]; // of a job that was started for polling

  Job job;
} Exchange;

// Responds at once to a request whose head is reason enough to refuse it.
void service_screen(const Service *service, Exchange *exchange);

// Responds to a whole request, or else leaves it a job that has been admitted. The caller sets its
// `finished`, submits it, and then calls exchange_conclude.
void service_answer(Service *service, Exchange *exchange);
void exchange_conclude(Exchange *exchange);

void exchange_refuse(Exchange *exchange, unsigned code, const char *reason);
void exchange_free(Exchange *exchange);
