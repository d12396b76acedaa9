// The routes of the server.
#include "front/server/service.h"

#include "front/server/message.h"
#include "front/server/openapi.h"
#include "support/base/resource.h"
#include "support/base/utf8.h"

#define OPERATIONS "/v1/"
#define JOBS "/v1/jobs/"

// Up to this size, work that is linear in the request costs less than handing it to a worker.
enum {
  SMALL_REQUEST_BYTES = 16384
};

static const struct {
  const char *path, *resource, *type;
} pages[] = {
    {"/", "explorer.html", "text/html; charset=utf-8"},
    {"/explorer.css", "explorer.css", "text/css; charset=utf-8"},
    {"/explorer.js", "explorer.js", "text/javascript; charset=utf-8"},
    {"/heatmap.js", "heatmap.js", "text/javascript; charset=utf-8"},
    {"/cayley.js", "cayley.js", "text/javascript; charset=utf-8"},
};

static Buffer *respond(Exchange *exchange, unsigned code, const char *type) {
  exchange->code = code;
  exchange->type = type ? type : "application/json";
  exchange->boundary = "advisory";
  return &exchange->response;
}

void exchange_refuse(Exchange *exchange, unsigned code, const char *reason) {
  message_refusal(respond(exchange, code, NULL), reason);
}

void service_screen(const Service *service, Exchange *exchange) {
  const Text path = text_of(exchange->path);
  const bool is_private = text_starts_with(path, OPERATIONS) || text_is(path, "/metrics");
  if (!guard_knows_host(&service->guard, exchange->host))
    exchange_refuse(exchange, 403, "the Host is not this server's; see --allow-host");
  else if (!guard_is_same_origin(exchange->origin, exchange->host))
    exchange_refuse(exchange, 403, "a page of another Origin may not call this server");
  else if (is_private && !guard_accepts_token(&service->guard, exchange->authorization))
    exchange_refuse(exchange, 401,
                    "send `Authorization: Bearer TOKEN`, with the token in the book's " TOKEN_FILE);
}

static void respond_with_result(Exchange *exchange, const Job *job) {
  if (message_is_binary(job)) {
    buffer_add(respond(exchange, 200, "application/octet-stream"),
               (Text){job->output.data, job->output.size});
    exchange->boundary = "remembered";
    return;
  }
  message_reply(respond(exchange, job->error ? 400 : 200, NULL), job);
  exchange->boundary = message_boundary(job);
}

void exchange_conclude(Exchange *exchange) {
  respond_with_result(exchange, &exchange->job);
}

static void respond_with_progress(Exchange *exchange, const char *id, double progress) {
  buffer_printf(
      respond(exchange, 202, NULL),
      "{\"status\":\"running\",\"boundary\":\"advisory\",\"job\":\"%s\",\"progress\":%.3f}", id,
      progress);
}

static void respond_with_job(void *context, const Job *job, bool is_finished) {
  Exchange *exchange = context;
  if (is_finished)
    respond_with_result(exchange, job);
  else
    respond_with_progress(exchange, exchange->path + strlen(JOBS), job->progress);
}

static bool has_method(Exchange *exchange, const char *method) {
  const bool is_right = strcmp(exchange->method, method) == 0 ||
                        (strcmp(method, "GET") == 0 && strcmp(exchange->method, "HEAD") == 0);
  if (!is_right)
    exchange_refuse(exchange, 405,
                    text_is(text_of(method), "GET") ? "use GET here" : "use POST here");
  return is_right;
}

static void answer_about_job(Service *service, Exchange *exchange) {
  const bool cancels = strcmp(exchange->method, "DELETE") == 0;
  const Text id = text_of(exchange->path + strlen(JOBS));
  if ((cancels || has_method(exchange, "GET")) &&
      !ledger_look(&service->ledger, id, cancels, respond_with_job, exchange))
    exchange_refuse(exchange, 404, "there is no such job, or its result is no longer kept");
}

// One claim that the book holds is answered without waiting behind any search.
static bool try_the_book(Service *service, Arena *arena, Exchange *exchange, const Json *body) {
  const lawbook_operation *operation = exchange->job.operation;
  const size_t plain_fields = 1 + (json_get(body, "timeout") != NULL);
  if (strcmp(operation->name, "decide") != 0 || !json_get(body, "arguments") ||
      body->count != plain_fields)
    return false;
  const uint64_t revision = lawbook_book_revision(service->session);
  const Text request = buffer_text(&exchange->body);
  if (recent_find(&service->recent, revision, request, &exchange->response)) {
    respond(exchange, 200, NULL);
    exchange->boundary = "remembered";
    return true;
  }
  Job probe;
  message_read(arena, operation, body, &probe);
  lawbook_request_option(probe.request, "timeout", "0");
  jobs_run_here(service->jobs, &probe);
  if (probe.status != LAWBOOK_OPEN)
    respond_with_result(exchange, &probe);
  // What stands on a signer's word ends when the trust does, which is no revision.
  if (probe.status == LAWBOOK_SETTLED && !text_contains(buffer_text(&probe.output), "\"vouched\":"))
    recent_keep(&service->recent, revision, request, buffer_text(&exchange->response));
  job_clear(&probe);
  return exchange->code;
}

static void start(Service *service, Arena *arena, Exchange *exchange, const Json *body) {
  Job *job = &exchange->job;
  const bool is_small = exchange->body.size <= SMALL_REQUEST_BYTES;
  bool is_admitted = true;
  if (exchange->prefer && strstr(exchange->prefer, "respond-async")) {
    is_admitted = ledger_submit(&service->ledger, service->jobs, job, exchange->job_id);
    if (is_admitted) {
      job->request = NULL;
      respond_with_progress(exchange, exchange->job_id, 0);
    }
  } else if (is_small && job->operation->is_linear) {
    jobs_run_here(service->jobs, job);
    exchange_conclude(exchange);
  } else if (!is_small || !try_the_book(service, arena, exchange, body)) {
    is_admitted = jobs_admit(service->jobs);
  }
  if (!is_admitted)
    exchange_refuse(exchange, 429, "too many jobs are waiting; try again soon");
}

static void answer_operation(Service *service, Exchange *exchange) {
  Job *job = &exchange->job;
  job->operation = served_operation(text_of(exchange->path + strlen(OPERATIONS)), '/');
  if (!job->operation) {
    exchange_refuse(exchange, 404, "no such operation is served; /openapi.json lists them");
    return;
  }
  if (!has_method(exchange, "POST"))
    return;
  Arena arena = {};
  Diagnostics diagnostics = {.arena = &arena};
  Text text = exchange->body.size ? buffer_text(&exchange->body) : TEXT("{}");
  const Json *body =
      utf8_accept_data(&text, &diagnostics) ? json_read(&arena, text, &diagnostics) : NULL;
  const char *fault = body ? message_read(&arena, job->operation, body, job)
                           : text_format(&arena, "the body is not JSON: %s",
                                         diagnostics_error(&diagnostics)->message)
                                 .data;
  if (fault)
    exchange_refuse(exchange, 400, fault);
  else
    start(service, &arena, exchange, body);
  arena_free(&arena);
}

static void answer_get(Service *service, Exchange *exchange) {
  const Text path = text_of(exchange->path);
  for (size_t i = 0; i < COUNT_OF(pages); i++)
    if (text_is(path, pages[i].path))
      buffer_add(respond(exchange, 200, pages[i].type), resource_named(pages[i].resource));
  if (text_is(path, "/health"))
    buffer_printf(respond(exchange, 200, NULL),
                  "{\"status\":\"settled\",\"boundary\":\"advisory\",\"version\":\"%s\"}",
                  lawbook_version());
  else if (text_is(path, "/openapi.json"))
    openapi_write(respond(exchange, 200, NULL));
  else if (text_is(path, "/metrics"))
    metrics_write(respond(exchange, 200, "text/plain; version=0.0.4"), &service->metrics,
                  jobs_count(service->jobs));
  else if (!exchange->code)
    exchange_refuse(exchange, 404, "there is no such page");
}

void service_answer(Service *service, Exchange *exchange) {
  if (text_starts_with(text_of(exchange->path), JOBS))
    answer_about_job(service, exchange);
  else if (text_starts_with(text_of(exchange->path), OPERATIONS))
    answer_operation(service, exchange);
  else if (has_method(exchange, "GET"))
    answer_get(service, exchange);
}

void exchange_free(Exchange *exchange) {
  job_clear(&exchange->job);
  buffer_free(&exchange->body);
  buffer_free(&exchange->response);
}
