// What the processes of one map tell each other. Rank 0 holds the book. Nothing that arrives is
// believed: the kernel checks each certificate again. Without peers, every function does nothing.
#pragma once

#include "engine/map/attempts.h"
#include "engine/map/chart.h"

typedef struct {
  Call *call;
  EvidenceVisitor *take; // for what passed the kernel
  void *context;
  Attempts *attempts;
  pthread_mutex_t *attempts_lock;

  pthread_mutex_t lock; // guards the peers and the rest
  bool has_started;
  int finished;
} Exchange;

// An EvidenceVisitor for an Exchange: sends the certificate to all the others.
void exchange_send(void *exchange, const Evidence *evidence);
// Rank 0 calls it after sending what its book holds, and the others wait for that.
void exchange_start(Exchange *exchange);
// Takes in all that has arrived.
void exchange_poll(Exchange *exchange);
// Takes in what the others send until each has finished too.
void exchange_finish(Exchange *exchange);
