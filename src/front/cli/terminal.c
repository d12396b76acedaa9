// Standard output, standard error, the progress bar and Ctrl-C.
#include "front/cli/cli.h"

#include "support/base/budget.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  BAR_CELLS = 24
};

#define SECONDS_BETWEEN_FLUSHES 0.05

typedef struct {
  lawbook_request *request;
  bool bar_is_shown;
  bool output_is_file;
  double next_flush;
} Terminal;

// A signal handler can reach nothing but a global.
static _Atomic(lawbook_request *) running;

static void interrupt(int) {
  lawbook_request *request = atomic_load(&running);
  if (request)
    lawbook_cancel(request);
}

static void hide_bar(Terminal *terminal) {
  if (terminal->bar_is_shown)
    fputs("\r\033[K", stderr);
  terminal->bar_is_shown = false;
}

static void write_output(void *context, const char *bytes, size_t size) {
  Terminal *terminal = context;
  hide_bar(terminal);
  fwrite(bytes, 1, size, stdout);
  // A person or a program may be waiting for this answer; a file is not.
  const double now = terminal->output_is_file ? clock_seconds() : 0;
  if (now >= terminal->next_flush) {
    fflush(stdout);
    terminal->next_flush = terminal->output_is_file ? now + SECONDS_BETWEEN_FLUSHES : 0;
  }
  if (ferror(stdout))
    lawbook_cancel(terminal->request);
}

static void write_message(void *context, const char *bytes, size_t size) {
  hide_bar(context);
  fflush(stdout);
  fwrite(bytes, 1, size, stderr);
}

static void show_progress(void *context, double fraction, const char *note) {
  Terminal *terminal = context;
  char bar[BAR_CELLS + 1] = {};
  for (int i = 0; fraction >= 0 && i < BAR_CELLS; i++)
    bar[i] = i < fraction * BAR_CELLS ? '#' : '.';
  // Wrapping is off meanwhile, so that a narrow window cuts the line short.
  fprintf(stderr, "\r\033[?7l%s %s\033[K\033[?7h", bar, note);
  terminal->bar_is_shown = true;
}

lawbook_status terminal_run(lawbook_session *session, lawbook_request *request) {
  struct stat output;
  Terminal terminal = {.request = request};
  terminal.output_is_file = fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
  const bool watched = isatty(STDERR_FILENO);
  const lawbook_sink sink = {&terminal,
                             write_output,
                             write_message,
                             watched ? show_progress : NULL,
                             watched && !getenv("NO_COLOR"),
                             isatty(STDOUT_FILENO)};

  // The first signal asks the request to finish; a second ends the program.
  atomic_store(&running, request);
  const struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESETHAND};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
  const lawbook_status status = lawbook_run(session, request, &sink);
  atomic_store(&running, NULL);

  hide_bar(&terminal);
  if (fflush(stdout) == 0 && !ferror(stdout))
    return status;
  perror("lawbook: error: cannot write the results");
  return LAWBOOK_ERROR;
}
