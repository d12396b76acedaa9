// Counts of the server's work, in the text format of Prometheus. Many threads may share them.
#pragma once

#include <stdatomic.h>

#include "support/base/buffer.h"

enum {
  HTTP_CODES = 600,
  LATENCY_BUCKETS = 8,
};

// Start from zero.
typedef struct {
  atomic_ullong by_code[HTTP_CODES];
  atomic_ullong by_latency[LATENCY_BUCKETS + 1];
  atomic_ullong microseconds;
} Metrics;

void metrics_count(Metrics *metrics, unsigned code, double seconds);
void metrics_write(Buffer *out, const Metrics *metrics, size_t jobs);
