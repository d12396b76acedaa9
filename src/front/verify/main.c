// lawbook-verify: core verification and nothing else. It links no parser, checker or solver.
#include "support/base/limits.h"
#include "support/os/file.h"
#include "support/os/workers.h"
#include "verify/witness/core.h"

#include <popt.h>
#include <stdio.h>

enum {
  EXIT_REJECTED = 1,
  EXIT_USAGE = 2,
  EXIT_OPEN = 3
};

enum {
  OPTION_BOOK = 1,
  OPTION_SIGNER,
  OPTION_POLICY,
  OPTION_SUBJECT
};

static const struct poptOption options[] = {
    {"book", 0, POPT_ARG_STRING, NULL, OPTION_BOOK, "the folder that lists trusted signers", "DIR"},
    {"signer", 0, POPT_ARG_STRING, NULL, OPTION_SIGNER, "trust this public key", "KEY"},
    {"policy", 0, POPT_ARG_STRING, NULL, OPTION_POLICY, "what to accept", "FILE"},
    {"subject", 0, POPT_ARG_STRING, NULL, OPTION_SUBJECT, "the body it must be about", "FILE"},
    POPT_AUTOHELP POPT_TABLEEND,
};

static void take_option(int option, const char *value, CoreRequest *request, const char **book,
                        Diagnostics *diagnostics) {
  Arena *arena = diagnostics->arena;
  Text bytes;
  if (option == OPTION_BOOK)
    *book = text_copy(arena, text_of(value)).data;
  else if (option == OPTION_SIGNER)
    trust_give(arena, &request->trust, value, diagnostics);
  else if (!file_read(arena, value, LIMIT_DOCUMENT_BYTES, &bytes, diagnostics))
    return;
  else if (option == OPTION_POLICY)
    request->trust.policy = policy_read(arena, bytes, diagnostics);
  else
    vec_push(arena, &request->subjects, exhibit_artifact(arena, bytes));
}

static CoreVerdict verify_file(const CoreRequest *request, const char *path,
                               Diagnostics *diagnostics) {
  MappedFile file;
  if (!file_map(diagnostics->arena, path, &file, diagnostics))
    return CORE_ACCEPTED; // the error outranks any verdict
  CoreReport report = core_verify(diagnostics->arena, request, path, file.bytes);
  fputs(buffer_text(&report.text).data, stdout);
  file_unmap(&file);
  return report.verdict;
}

static int run(poptContext context, Diagnostics *diagnostics) {
  CoreRequest request = {.jobs = workers_available()};
  const char *book = NULL;
  int option;
  while ((option = poptGetNextOpt(context)) > 0) {
    char *value = poptGetOptArg(context);
    take_option(option, value, &request, &book, diagnostics);
    free(value);
  }
  if (option != -1 || !poptPeekArg(context))
    diagnose_error(diagnostics, "usage", NO_SPAN, "usage: lawbook-verify FILE...; see --help");
  if (diagnostics_error(diagnostics))
    return EXIT_USAGE;
  request.trust.keyring = keyring_open(keyring_home(diagnostics->arena, book), NULL);
  CoreVerdict worst = CORE_ACCEPTED;
  for (const char *path; (path = poptGetArg(context));) {
    const CoreVerdict verdict = verify_file(&request, path, diagnostics);
    worst = MAX(worst, verdict);
  }
  keyring_close(request.trust.keyring);
  if (diagnostics_error(diagnostics))
    return EXIT_USAGE;
  return worst == CORE_REJECTED ? EXIT_REJECTED : worst == CORE_OPEN ? EXIT_OPEN : EXIT_SUCCESS;
}

int main(int argc, const char **argv) {
  Arena arena = {};
  Diagnostics diagnostics = {.arena = &arena};
  poptContext context = poptGetContext(NULL, argc, argv, options, POPT_CONTEXT_NO_EXEC);
  poptSetOtherOptionHelp(context, "FILE... [OPTION...]");
  const int status = run(context, &diagnostics);
  Buffer messages = {.arena = &arena};
  VEC_EACH (diagnostic, diagnostics.list)
    diagnostic_write(&messages, diagnostic, false);
  fputs(buffer_text(&messages).data, stderr);
  poptFreeContext(context);
  arena_free(&arena);
  return status;
}
