// The helpers that tests share.
#include "tests/support/harness.h"

#include "language/algebra/notation.h"
#include "language/algebra/numbering.h"
#include "support/os/file.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

enum {
  CHUNK_BYTES = 1 << 16,
  KILLED = 128
};

const char lawbook_program[] = LAWBOOK_BUILD_FOLDER "/lawbook";

static Arena arena;
static char scratch[] = "/tmp/lawbook-test-XXXXXX";
static pid_t owner; // a forked child must leave the folder alone

static void clean_up(void) {
  if (getpid() == owner)
    folder_remove(scratch);
  arena_free(&arena);
}

[[gnu::constructor]] static void set_up(void) {
  if (!mkdtemp(scratch))
    abort();
  owner = getpid();
  atexit(clean_up);
  setenv("LAWBOOK_HOME", scratch_path("book"), true);
  unsetenv("LAWBOOK_KEY");
}

Arena *test_arena(void) {
  return &arena;
}

Diagnostics *test_diagnostics(void) {
  return arena_copy(&arena, &(Diagnostics){.arena = &arena}, sizeof(Diagnostics));
}

const char *scratch_path(const char *name) {
  return text_format(&arena, "%s/%s", scratch, name).data;
}

const char *scratch_file(const char *name, const char *contents) {
  const char *path = scratch_path(name);
  const Text folder = text_copy(&arena, (Text){path, (size_t)(strrchr(path, '/') - path)});
  assert_true(folder_make(folder.data, test_diagnostics()));
  assert_true(file_write(path, text_of(contents), test_diagnostics()));
  return path;
}

const char *data_path(const char *name) {
  const char *folder = getenv("LAWBOOK_DATA");
  const char *path = text_format(&arena, "%s/%s", folder ? folder : "../shared/data", name).data;
  if (!file_exists(path)) {
    print_message("skipped: %s is absent\n", path);
    skip();
  }
  return path;
}

Text contents_of(const char *path) {
  gzFile file = gzopen(path, "rb");
  if (!file)
    fail_msg("cannot read %s", path);
  Buffer contents = {};
  for (int got; (got = gzread(file, buffer_reserve(&contents, CHUNK_BYTES), CHUNK_BYTES)) > 0;)
    contents.size += (size_t)got;
  gzclose(file);
  const Text kept = text_copy(&arena, buffer_text(&contents));
  buffer_free(&contents);
  return kept;
}

static const Json *parse(Text text) {
  Diagnostics *diagnostics = test_diagnostics();
  const Json *value = json_read(&arena, text, diagnostics);
  if (!value)
    fail_msg("%s in: %.*s", diagnostics_error(diagnostics)->message, TEXT_ARGS(text));
  return value;
}

const Json *parse_json(const char *text) {
  return parse(text_of(text));
}

const Json *parse_json_lines(const char *text) {
  Json *values = NEW(&arena, Json);
  *values = json_array();
  for (Text rest = text_of(text), line; text_split(&rest, '\n', &line);)
    json_push(&arena, values, *parse(line));
  return values;
}

static Laws parse_laws(const LawReader *reader, Text text) {
  Laws laws = {};
  for (Text rest = text_trim(text), piece; text_split(&rest, ';', &piece);) {
    Law law;
    if (!law_read(reader, piece, 0, &law))
      fail_msg("%s in: %.*s", diagnostics_error(reader->diagnostics)->message, TEXT_ARGS(piece));
    vec_push(&arena, &laws, law);
  }
  return laws;
}

Claim parse_claim(const char *text) {
  const LawReader reader = {&arena, NEW(&arena, Signature), test_diagnostics()};
  const Text whole = text_of(text);
  const size_t arrow = text_find(whole, "=>");
  const Laws hypotheses = parse_laws(&reader, text_slice(whole, 0, arrow));
  const Laws goals = parse_laws(&reader, text_from(whole, arrow + strlen("=>")));
  return (Claim){reader.signature, hypotheses.items, hypotheses.count, goals.items, goals.count};
}

static const char *raw_contents(const char *path) {
  Text bytes;
  assert_true(file_read(&arena, path, SIZE_MAX, &bytes, test_diagnostics()));
  return bytes.data;
}

Run run_program(const char *input, const char *const *arguments) {
  const char *in = *input ? scratch_file("run.in", input) : "/dev/null";
  const char *out = scratch_path("run.out"), *err = scratch_path("run.err");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in, O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  pid_t child;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    fail_msg("cannot run %s: %s", arguments[0], strerror(error));
  int status;
  assert_int_equal(waitpid(child, &status, 0), child);
  const Run run = {WIFEXITED(status) ? WEXITSTATUS(status) : KILLED + WTERMSIG(status),
                   raw_contents(out), raw_contents(err)};
  // A sanitizer exits with a code that a test may expect for another reason.
  if (strstr(run.err, "Sanitizer:") || strstr(run.err, "runtime error:"))
    fail_msg("%s", run.err);
  return run;
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
  if (text && strstr(text, part))
    return;
  print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(nothing)");
  _fail(file, line);
}

void assert_status_at(Run run, int status, const char *file, int line) {
  if (run.status == status)
    return;
  print_error("exit code %d, not %d\n%s%s\n", run.status, status, run.out, run.err);
  _fail(file, line);
}
