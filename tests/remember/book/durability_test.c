// Killed writers, a full disk, damage and crowds lose no acknowledged answer, and add no false one.
// $LAWBOOK_KILLS sets how many writers are killed.
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/base/random.h"
#include "support/os/file.h"
#include "tests/support/harness.h"

static const char *random_problems(const char *name, Random *random, int count) {
  Buffer lines = {.arena = test_arena()};
  for (int i = 0; i < count; i++) {
    const uint32_t hypothesis = 2 + random_below(random, 4600);
    buffer_printf(&lines, "E%u => E%u\n", hypothesis, 2 + random_below(random, 4600));
  }
  return scratch_file(name, buffer_text(&lines).data);
}

// Its answers come through the pipe.
static pid_t start_writer(const char *book, const char *problems, int *answers) {
  int ends[2];
  pid_t writer;
  posix_spawn_file_actions_t actions;
  const char *words[] = {lawbook_program, "decide", problems,    "--book", book, "--brief",
                         "--quiet",       "--json", "--timeout", "0.2",    NULL};
  assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  assert_int_equal(
      posix_spawn(&writer, lawbook_program, &actions, NULL, (char *const *)words, environ), 0);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  *answers = ends[0];
  return writer;
}

static Text drain(int answers) {
  Buffer out = {.arena = test_arena()};
  for (ssize_t size; (size = read(answers, buffer_reserve(&out, 4096), 4096)) > 0;)
    out.size += (size_t)size;
  close(answers);
  return buffer_text(&out);
}

// `printed` holds lines of JSON, the last of which may be cut off. Gives how many were true or
// false.
static size_t assert_remembered(const char *book, Text printed) {
  Buffer problems = {.arena = test_arena()};
  VEC(Text) verdicts = {};
  for (Text line; text_split(&printed, '\n', &line);) {
    const Json *answer = json_read(test_arena(), line, test_diagnostics());
    const Text verdict = json_as_text(json_get(answer, "verdict"));
    if (text_is(verdict, "true") || text_is(verdict, "false")) {
      buffer_printf(&problems, "%s\n", json_as_text(json_get(answer, "claim")).data);
      vec_push(test_arena(), &verdicts, verdict);
    }
  }
  const Json *answers =
      parse_json_lines(LAWBOOK_WITH_INPUT(buffer_text(&problems).data, "decide", "-", "--book",
                                          book, "--brief", "--json", "--timeout", "0")
                           .out);
  for (size_t i = 0; i < verdicts.count; i++)
    assert_field(json_at(answers, i), "verdict", verdicts.items[i].data);
  return verdicts.count;
}

TEST(a_killed_writer_loses_nothing_that_it_printed) {
  int64_t kills;
  if (!text_to_integer(text_of(getenv("LAWBOOK_KILLS")), &kills))
    kills = 12;
  const char *book = scratch_path("killed");
  Random random = {1};
  size_t printed = 0;
  for (int64_t i = 0; i < kills; i++) {
    int answers;
    const pid_t writer =
        start_writer(book, random_problems("problems.txt", &random, 400), &answers);
    if (i % 2) // half are killed only once they have begun to answer
      assert_true(poll(&(struct pollfd){answers, .events = POLLIN}, 1, -1) > 0);
    usleep(random_below(&random, 30000));
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
    printed += assert_remembered(book, drain(answers));
  }
  assert_true(printed > 0);
  assert_status(LAWBOOK("audit", "--book", book), 0);
}

TEST(eight_processes_share_a_new_book_while_it_is_exported) {
  const char *book = scratch_path("crowded"), *bundle = scratch_path("crowded.proof");
  Random random = {2};
  int answers[8], status;
  pid_t writers[COUNT_OF(answers)];
  for (size_t i = 0; i < COUNT_OF(answers); i++)
    writers[i] = start_writer(
        book, random_problems(text_format(test_arena(), "%zu.txt", i).data, &random, 40),
        &answers[i]);
  assert_status(LAWBOOK("export", bundle, "--book", book), 0);
  for (size_t i = 0; i < COUNT_OF(answers); i++) {
    assert_true(assert_remembered(book, drain(answers[i])) >= 35);
    waitpid(writers[i], &status, 0);
    assert_int_not_equal(WEXITSTATUS(status), 2);
  }
  assert_status(LAWBOOK("audit", "--book", book), 0);
}

// Runs the shell script in a mount namespace of its own, with the program as $0.
static Run run_with_mounts(const char *how, const char *folder, const char *script,
                           const char *argument) {
  const bool is_read_only = strcmp(how, "--ro-bind") == 0;
  const char *const *words =
      is_read_only ? (const char *[]){"bwrap",         "--dev-bind", "/",      "/",  how,
                                      folder,          folder,       "sh",     "-c", script,
                                      lawbook_program, folder,       argument, NULL}
                   : (const char *[]){"bwrap", "--dev-bind", "/",  "/",  "--size", "400000",
                                      how,     folder,       "sh", "-c", script,   lawbook_program,
                                      folder,  argument,     NULL};
  if (run_program("", (const char *[]){"bwrap", "--dev-bind", "/", "/", "true", NULL}).status != 0)
    skip();
  return run_program("", words);
}

TEST(a_full_disk_is_an_error_and_the_book_stays_whole) {
  Random random = {3};
  const char *small = scratch_path("small");
  assert_true(folder_make(small, test_diagnostics()));
  const Run run =
      run_with_mounts("--tmpfs", small,
                      "\"$0\" decide \"$2\" --book \"$1\" --brief --json --timeout 0.2; "
                      "status=$?; cp -r \"$1\" \"$1-copy\"; exit $status",
                      random_problems("many.txt", &random, 1000));
  assert_status(run, 2);
  assert_contains(run.err, "full");
  assert_remembered(scratch_path("small-copy"), text_of(run.out));
  assert_status(LAWBOOK("audit", "--book", scratch_path("small-copy")), 0);
}

TEST(a_read_only_book_answers_and_says_why_it_keeps_nothing) {
  const char *book = scratch_path("frozen");
  assert_status(LAWBOOK("decide", "E14", "E29", "--book", book), 0);
  assert_contains(run_with_mounts("--ro-bind", book, "\"$0\" decide E14 E29 --book \"$1\"", "").out,
                  "remembered");
  const Run run = run_with_mounts("--ro-bind", book, "\"$0\" decide E43 E4512 --book \"$1\"", "");
  assert_status(run, 2);
  assert_contains(run.err, book);
}

TEST(a_corrupt_page_never_gives_a_false_answer_and_the_audit_finds_it) {
  Random random = {4};
  const char *book = scratch_path("whole"), *problems = random_problems("few.txt", &random, 60);
  const Json *truth =
      parse_json_lines(LAWBOOK("decide", problems, "--book", book, "--json", "--brief").out);
  const Text whole = contents_of(scratch_path("whole/book.sqlite"));
  size_t noticed = 0;
  for (int i = 0; i < 12; i++) {
    const char *copy = scratch_path(text_format(test_arena(), "corrupt%d", i).data);
    char *bytes = arena_copy(test_arena(), whole.data, whole.size);
    for (size_t page = random_below(&random, (uint32_t)(whole.size / 4096)), at = 0; at < 4096;
         at += 1 + random_below(&random, 64))
      bytes[page * 4096 + at] = (char)random_next(&random);
    assert_true(folder_make(copy, test_diagnostics()) &&
                file_write(text_format(test_arena(), "%s/book.sqlite", copy).data,
                           (Text){bytes, whole.size}, test_diagnostics()));
    const Run run =
        LAWBOOK("decide", problems, "--book", copy, "--json", "--brief", "--timeout", "0");
    const Json *answers = parse_json_lines(run.out);
    assert_in_range(run.status, 0, 3);
    for (size_t n = 0; n < json_length(answers); n++) {
      const Text verdict = json_as_text(json_get(json_at(answers, n), "verdict"));
      if (text_is(verdict, "true") || text_is(verdict, "false"))
        assert_field(json_at(truth, n), "verdict", verdict.data);
    }
    noticed += LAWBOOK("audit", "--book", copy).status != 0;
  }
  assert_true(noticed > 6);
}

// The fixture is a dump of a book that release 0.1.0 wrote. Every later release must open it whole.
TEST(a_book_of_the_first_release_opens_whole) {
  const char *book = scratch_path("released");
  assert_true(folder_make(book, test_diagnostics()));
  assert_status(
      run_program(contents_of("tests/remember/book/fixtures/0.1.0.sql").data,
                  (const char *[]){"sqlite3", scratch_path("released/book.sqlite"), NULL}),
      0);
  const Text signer = text_trim(contents_of("tests/remember/book/fixtures/0.1.0.signer"));
  assert_status(LAWBOOK("trust", "add", text_copy(test_arena(), signer).data, "--book", book), 0);
  assert_contains(LAWBOOK("audit", "--book", book).out, " 0 faults");
  assert_int_equal(
      assert_remembered(book, contents_of("tests/remember/book/fixtures/0.1.0.answers")), 6);
  assert_contains(LAWBOOK("check", "examples/grammar/order.json", "--grammar",
                          "examples/grammar/order.schema.json", "--book", book, "--json")
                      .out,
                  "accepted");
  assert_contains(LAWBOOK("pocket", "search", "turnstile", "--book", book).out, "confidence 0.52");
  assert_contains(LAWBOOK("agents", "--book", book).out, "generation 1");
  assert_contains(LAWBOOK("show", "E14", "E29", "--book", book).out, "How it went");
}
