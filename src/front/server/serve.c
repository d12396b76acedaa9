// lawbook serve: starts the server, and stops it on a signal.
#include <signal.h>
#include <unistd.h>

#include "front/server/front.h"
#include "front/server/http.h"

static const lawbook_option options[] = {
    {"port", LAWBOOK_OPTION_INTEGER, "N", "the port; with 0, any that is free", "8471",
     .most = 65535},
    {"listen", LAWBOOK_OPTION_TEXT, "ADDRESS", "an IP address; the server speaks no TLS",
     .fallback = "127.0.0.1"},
    {"allow-host", LAWBOOK_OPTION_TEXT, "NAME", "a Host to answer to, beside the loopback's",
     .repeats = true},
    {"queue", LAWBOOK_OPTION_INTEGER, "N", "the most jobs that wait or run", "256", .least = 1,
     .most = 100000},
    {"max-seconds", LAWBOOK_OPTION_NUMBER, "SECONDS", "the longest that a job runs", "300",
     .least = 0.1, .most = 1e9},
    {"enable-lean", LAWBOOK_OPTION_FLAG,
     .help = "check Lean files, which runs their code in the sandbox"},
    {},
};

// The token is shown only to a person, or if there is no other way to learn it.
static void announce(const Guard *guard, const char *folder, const char *address, int port) {
  const bool is_version_6 = strchr(address, ':');
  const bool is_given = getenv("LAWBOOK_TOKEN");
  printf("http://%s%s%s:%d/", is_version_6 ? "[" : "", address, is_version_6 ? "]" : "", port);
  if (isatty(STDOUT_FILENO) || (!folder && !is_given))
    printf("#token=%.*s", TEXT_ARGS(guard->token));
  putchar('\n');
  fflush(stdout);
  if (folder && !is_given)
    fprintf(stderr, "The bearer token is in %s/" TOKEN_FILE ".\n", folder);
}

static void serve(lawbook_session *session, FrontOptions given, Service *service,
                  Diagnostics *diagnostics) {
  // Threads inherit the mask, so that the signals come to this one.
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stops, NULL);

  const JobLimits limits = {strtoul(front_option(given, "queue"), NULL, 10),
                            strtod(front_option(given, "max-seconds"), NULL),
                            front_option(given, "enable-lean")};
  const char *address = front_option(given, "listen");
  int port = (int)strtol(front_option(given, "port"), NULL, 10);
  service->jobs = jobs_start(session, limits);
  Http *http = http_start(service, address, &port, diagnostics);
  if (http) {
    announce(&service->guard, lawbook_book_folder(session), address, port);
    sigwait(&stops, &(int){});
  }
  jobs_drain(service->jobs, true);
  if (http)
    http_stop(http);
  ledger_free(&service->ledger);
  recent_free(&service->recent);
  jobs_free(service->jobs);
}

static lawbook_status run(lawbook_session *session, FrontOptions given) {
  Arena arena = {};
  Diagnostics diagnostics = {.arena = &arena};
  Service *service = NEW(&arena, Service);
  service->session = session;
  pthread_mutex_init(&service->ledger.lock, NULL);
  pthread_mutex_init(&service->recent.lock, NULL);
  vec_push(&arena, &service->guard.hosts, front_option(given, "listen"));
  for (size_t i = 0; i < given.count; i++)
    if (strcmp(given.items[i].name, "allow-host") == 0)
      vec_push(&arena, &service->guard.hosts, given.items[i].value);
  if (guard_load_token(&service->guard, lawbook_book_folder(session), &diagnostics))
    serve(session, given, service, &diagnostics);
  const Diagnostic *error = diagnostics_error(&diagnostics);
  if (error)
    fprintf(stderr, "lawbook: error: %s\n", error->message);
  arena_free(&arena);
  return error ? LAWBOOK_ERROR : LAWBOOK_SETTLED;
}

const Front serve_front = {
    {"serve", .summary = "serve the explorer page and the HTTP API",
     .description =
         "It prints its address, and runs until SIGINT or SIGTERM. A request needs the bearer "
         "token, "
         "which is $LAWBOOK_TOKEN or else is made in the book's folder on the first start."},
    options,
    run,
};
