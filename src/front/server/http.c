// The daemon's callbacks.
#include "front/server/http.h"

#include <errno.h>
#include <microhttpd.h>
#include <netdb.h>
#include <unistd.h>

#include "support/base/budget.h"
#include "support/base/limits.h"
#include "support/os/library.h"
#include "support/os/workers.h"

#define MOST_BODY_BYTES (256 * MEBIBYTE) // of all requests together
#define SECONDS_FOR_LAST_RESPONSES 1.0

enum {
  IDLE_SECONDS = 30,
  MOST_CONNECTIONS = 900,
};

typedef struct {
  typeof(MHD_start_daemon) *start_daemon;
  typeof(MHD_stop_daemon) *stop_daemon;
  typeof(MHD_lookup_connection_value) *lookup_value;
  typeof(MHD_create_response_from_buffer) *create_response;
  typeof(MHD_add_response_header) *add_header;
  typeof(MHD_queue_response) *queue_response;
  typeof(MHD_destroy_response) *destroy_response;
  typeof(MHD_suspend_connection) *suspend;
  typeof(MHD_resume_connection) *resume;
} Library;

static const char library_names[] =
    "MHD_start_daemon MHD_stop_daemon MHD_lookup_connection_value MHD_create_response_from_buffer "
    "MHD_add_response_header MHD_queue_response MHD_destroy_response MHD_suspend_connection "
    "MHD_resume_connection";

struct Http {
  Library library;
  Service *service;
  struct MHD_Daemon *daemon;
  atomic_size_t body_bytes;
  atomic_size_t visits;
};

typedef struct {
  Http *http;
  struct MHD_Connection *connection;
  Exchange exchange;
  double start;
  bool has_job;
} Visit;

static const char *header(const Visit *visit, const char *name) {
  return visit->http->library.lookup_value(visit->connection, MHD_HEADER_KIND, name);
}

static enum MHD_Result send_response(Visit *visit) {
  const Library *library = &visit->http->library;
  const Exchange *exchange = &visit->exchange;
  struct MHD_Response *response = library->create_response(
      exchange->response.size, exchange->response.data, MHD_RESPMEM_PERSISTENT);
  if (!response)
    return MHD_NO;
  library->add_header(response, "Content-Type", exchange->type);
  library->add_header(response, "Lawbook-Boundary", exchange->boundary);
  library->add_header(response, "X-Content-Type-Options", "nosniff");
  library->add_header(response, "Cache-Control", "no-store");
  if (text_starts_with(text_of(exchange->type), "text/html"))
    library->add_header(
        response, "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'");
  if (exchange->code == MHD_HTTP_UNAUTHORIZED)
    library->add_header(response, "WWW-Authenticate", "Bearer");
  if (exchange->code == MHD_HTTP_TOO_MANY_REQUESTS)
    library->add_header(response, "Retry-After", "1");
  if (exchange->code == MHD_HTTP_ACCEPTED && *exchange->job_id) {
    char location[sizeof "/v1/jobs/" + JOB_ID_DIGITS];
    snprintf(location, sizeof location, "/v1/jobs/%s", exchange->job_id);
    library->add_header(response, "Location", location);
  }
  metrics_count(&visit->http->service->metrics, exchange->code, clock_seconds() - visit->start);
  const enum MHD_Result result =
      library->queue_response(visit->connection, exchange->code, response);
  library->destroy_response(response);
  return result;
}

static void refuse_size(Exchange *exchange) {
  exchange_refuse(exchange, MHD_HTTP_CONTENT_TOO_LARGE, "the request is past the limit of 16 MiB");
}

static Visit *read_head(Http *http, struct MHD_Connection *connection, const char *method,
                        const char *path) {
  Visit *visit = heap_allocate(1, sizeof *visit);
  *visit = (Visit){http, connection, .start = clock_seconds()};
  http->visits++;
  visit->exchange = (Exchange){method,
                               path,
                               header(visit, "Host"),
                               header(visit, "Origin"),
                               header(visit, "Authorization"),
                               .prefer = header(visit, "Prefer")};
  service_screen(http->service, &visit->exchange);
  int64_t length;
  if (!visit->exchange.code && text_to_integer(text_of(header(visit, "Content-Length")), &length) &&
      length > (int64_t)LIMIT_REQUEST_BYTES)
    refuse_size(&visit->exchange);
  return visit;
}

// A response cannot be sent in the middle of a body, so the rest of a refused one is passed over.
static void read_body(Visit *visit, Text part) {
  Exchange *exchange = &visit->exchange;
  if (exchange->code)
    return;
  if (exchange->body.size + part.size > LIMIT_REQUEST_BYTES) {
    refuse_size(exchange);
  } else if (visit->http->body_bytes > MOST_BODY_BYTES) {
    exchange_refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS, "too many large requests are under way");
  } else {
    visit->http->body_bytes += part.size;
    buffer_add(&exchange->body, part);
  }
}

static void wake(Job *job) {
  const Visit *visit = job->context;
  visit->http->library.resume(visit->connection);
}

static enum MHD_Result on_request(void *http, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *, const char *data, size_t *size,
                                  void **state) {
  Visit *visit = *state;
  if (!visit) {
    *state = visit = read_head(http, connection, method, path);
    return visit->exchange.code ? send_response(visit) : MHD_YES;
  }
  Exchange *exchange = &visit->exchange;
  if (*size) {
    read_body(visit, (Text){data, *size});
    *size = 0;
    return MHD_YES;
  }
  if (visit->has_job)
    exchange_conclude(exchange);
  else if (!exchange->code)
    service_answer(visit->http->service, exchange);
  if (exchange->code)
    return send_response(visit);
  visit->has_job = true;
  exchange->job.finished = wake;
  exchange->job.context = visit;
  visit->http->library.suspend(connection);
  jobs_submit(visit->http->service->jobs, &exchange->job);
  return MHD_YES;
}

static void on_completion(void *, struct MHD_Connection *, void **state,
                          enum MHD_RequestTerminationCode) {
  Visit *visit = *state;
  if (!visit)
    return;
  visit->http->body_bytes -= visit->exchange.body.size;
  visit->http->visits--;
  exchange_free(&visit->exchange);
  free(visit);
  *state = NULL;
}

// Negative on an error.
static int listen_at(const char *address, int *port, Diagnostics *diagnostics) {
  const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                                 .ai_socktype = SOCK_STREAM};
  struct addrinfo *place;
  char service[NI_MAXSERV];
  snprintf(service, sizeof service, "%d", *port);
  if (getaddrinfo(address, service, &hints, &place) != 0) {
    diagnose_error(diagnostics, "listen", NO_SPAN, "%s is not an IP address", address);
    return -1;
  }
  int listener = socket(place->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (listener >= 0 &&
      setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
      bind(listener, place->ai_addr, place->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0 &&
      getsockname(listener, place->ai_addr, &place->ai_addrlen) == 0) {
    *port = ntohs(((const struct sockaddr_in *)place->ai_addr)->sin_port); // the same in IPv6
  } else {
    diagnose_error(diagnostics, "listen", NO_SPAN, "cannot listen on %s, port %d: %s", address,
                   *port, strerror(errno));
    close(listener);
    listener = -1;
  }
  freeaddrinfo(place);
  return listener;
}

Http *http_start(Service *service, const char *address, int *port, Diagnostics *diagnostics) {
  Http *http = NEW(diagnostics->arena, Http);
  http->service = service;
  if (!library_load("libmicrohttpd.so.12", "libmicrohttpd12", library_names, &http->library,
                    diagnostics))
    return NULL;
  const int listener = listen_at(address, port, diagnostics);
  if (listener < 0)
    return NULL;
  http->daemon = http->library.start_daemon(
      MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_TURBO, 0, NULL, NULL,
      on_request, http, MHD_OPTION_LISTEN_SOCKET, listener,               //
      MHD_OPTION_THREAD_POOL_SIZE, (unsigned)MAX(workers_available(), 2), //
      MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,              //
      MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,            //
      MHD_OPTION_NOTIFY_COMPLETED, on_completion, NULL,                   //
      MHD_OPTION_END);
  if (!http->daemon)
    diagnose_error(diagnostics, "listen", NO_SPAN, "the HTTP library did not start");
  return http->daemon ? http : NULL;
}

void http_stop(Http *http) {
  const double deadline = clock_seconds() + SECONDS_FOR_LAST_RESPONSES;
  while (http->visits && clock_seconds() < deadline)
    usleep(1000);
  http->library.stop_daemon(http->daemon);
}
