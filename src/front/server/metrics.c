// A counter, a histogram and a gauge.
#include "front/server/metrics.h"

static const double bounds[LATENCY_BUCKETS] = {0.0001, 0.001, 0.01, 0.1, 1, 10, 60, 300};

void metrics_count(Metrics *metrics, unsigned code, double seconds) {
  size_t bucket = 0;
  while (bucket < LATENCY_BUCKETS && seconds > bounds[bucket])
    bucket++;
  metrics->by_code[code]++;
  metrics->by_latency[bucket]++;
  metrics->microseconds += (unsigned long long)(seconds * 1e6);
}

static void introduce(Buffer *out, const char *name, const char *type, const char *help) {
  buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_write(Buffer *out, const Metrics *metrics, size_t jobs) {
  introduce(out, "lawbook_requests_total", "counter", "Requests answered, by HTTP status.");
  for (unsigned code = 0; code < HTTP_CODES; code++)
    if (metrics->by_code[code])
      buffer_printf(out, "lawbook_requests_total{code=\"%u\"} %llu\n", code,
                    metrics->by_code[code]);
  introduce(out, "lawbook_request_seconds", "histogram",
            "Time from a request's head to its answer.");
  unsigned long long count = 0;
  for (size_t i = 0; i < LATENCY_BUCKETS; i++) {
    count += metrics->by_latency[i];
    buffer_printf(out, "lawbook_request_seconds_bucket{le=\"%g\"} %llu\n", bounds[i], count);
  }
  count += metrics->by_latency[LATENCY_BUCKETS];
  buffer_printf(out,
                "lawbook_request_seconds_bucket{le=\"+Inf\"} %llu\n"
                "lawbook_request_seconds_sum %.6f\n"
                "lawbook_request_seconds_count %llu\n",
                count, (double)metrics->microseconds / 1e6, count);
  introduce(out, "lawbook_jobs", "gauge", "Jobs that are waiting or running.");
  buffer_printf(out, "lawbook_jobs %zu\n", jobs);
}
