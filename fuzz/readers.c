// Gives the fuzzer's bytes to a reader, as a file of a confined request. $READER names a row below.
#include <lawbook/lawbook.h>

#include "support/base/common.h"

typedef struct {
  const char *name, *operation;
  const char *file;    // the name that the bytes get
  const char *subject; // if the bytes are a grammar or invariants: what is checked under them
  const char *option, *value;
} Reader;

static const char sample[] = "{\"a\": [1, 2.5, \"x\", null], \"b\": {\"c\": true}}";

static const char policy[] = "{\"fuel\": 1000000}";

static const Reader readers[] = {
    {"laws", "decide", "input.txt", .option = "timeout", "0.002"},
    {"problems", "decide", "input.jsonl", .option = "timeout", "0"},
    {"csv", "decide", "input.csv", .option = "timeout", "0"},
    {"tptp", "decide", "input.p", .option = "timeout", "0.002"},
    {"prover9", "decide", "input.in", .option = "timeout", "0.002"},
    {"certificate", "check", "input.certificate", .option = "policy", "policy.json"},
    {"bundle", .operation = "check", "input.proof"},
    {"table", .operation = "check", "input.table"},
    {"aisp", .operation = "check", "input.aisp"},
    {"markdown", .operation = "aisp fix", "input.md"},
    {"format", .operation = "aisp fmt", "input.aisp"},
    {"render", .operation = "aisp render", "input.aisp"},
    {"convert", .operation = "aisp convert", "input.txt"},
    {"intake", "intake", "input.txt", .option = "timeout", "0"},
    {"smt", .operation = "check", "input.smt2"},
    {"yaml", "check", "input.yaml", .option = "grammar", "any.json"},
    {"cbor", "check", "input.cbor", .option = "grammar", "any.json"},
    {"schema", "check", "input.json", "sample.json", "grammar", "input.json"},
    {"cddl", "check", "input.cddl", "sample.json", "grammar", "input.cddl"},
    {"abnf", "check", "input.abnf", "sample.txt", "grammar", "input.abnf"},
    {"ebnf", "check", "input.ebnf", "sample.txt", "grammar", "input.ebnf"},
    {"peg", "check", "input.peg", "sample.txt", "grammar", "input.peg"},
    {"invariants", "check", "input.json", "sample.json", "invariants", "input.json"},
};

static const Reader *reader;
static lawbook_session *session;

int LLVMFuzzerInitialize(int *, char ***);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Without $READER, it lists them.
int LLVMFuzzerInitialize(int *, char ***) {
  const char *wanted = getenv("READER");
  for (size_t i = 0; i < COUNT_OF(readers); i++)
    if (!wanted)
      printf("%s %s\n", readers[i].name, strrchr(readers[i].file, '.'));
    else if (strcmp(wanted, readers[i].name) == 0)
      reader = &readers[i];
  if (!reader)
    exit(wanted != NULL);
  setenv("PATH", "", true); // no solver is started
  session = lawbook_open(&(lawbook_settings){.no_book = true});
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  lawbook_request *request = lawbook_request_new(reader->operation);
  lawbook_request_confine(request);
  lawbook_request_file(request, reader->file, bytes, size);
  lawbook_request_file(request, "any.json", "true", strlen("true"));
  lawbook_request_file(request, "policy.json", policy, strlen(policy));
  lawbook_request_file(request, "sample.json", sample, strlen(sample));
  lawbook_request_file(request, "sample.txt", sample, strlen(sample));
  lawbook_request_argument(request, reader->subject ? reader->subject : reader->file);
  if (reader->option)
    lawbook_request_option(request, reader->option, reader->value);
  if (strcmp(reader->name, "invariants") == 0)
    lawbook_request_option(request, "grammar", "any.json");
  lawbook_run(session, request, NULL);
  lawbook_request_free(request);
  return 0;
}
