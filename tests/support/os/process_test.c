// Child processes and the sandbox.
#include "tests/support/harness.h"

#include "support/base/limits.h"
#include "support/os/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCRIPT(...) ((const char *[]){"/bin/sh", "-c", __VA_ARGS__, NULL})

static ProcessResult run(Process process) {
  return process_run(test_arena(), &process);
}

TEST(input_output_and_status_are_passed) {
  Buffer input = {.arena = test_arena()};
  buffer_add_repeated(&input, 'x', MEBIBYTE);
  const ProcessResult result = run((Process){SCRIPT("/bin/cat; echo \"$0\" >&2; exit 7", "a; $b"),
                                             .input = buffer_text(&input)});
  assert_int_equal(result.end, PROCESS_EXITED);
  assert_int_equal(result.status, 7);
  assert_true(text_equal(result.output, buffer_text(&input)));
  assert_string_equal(result.errors.data, "a; $b\n");
}

TEST(our_secrets_are_not_inherited) {
  setenv("LAWBOOK_KEY", "secret", 1);
  setenv("MODEL_NAME", "kept", 1);
  Process process = {.arguments = (const char *[]){program_find(test_arena(), "env"), NULL}};
  assert_string_equal(run(process).output.data, "");
  process.environment = process_user_environment(test_arena());
  assert_contains(run(process).output.data, "MODEL_NAME=kept");
  assert_null(strstr(run(process).output.data, "LAWBOOK_KEY"));
  unsetenv("LAWBOOK_KEY");
}

TEST(a_missing_program_does_not_start) {
  assert_null(program_find(test_arena(), "no-such-program"));
  const ProcessResult result = run((Process){.arguments = (const char *[]){"/no/such", NULL}});
  assert_int_equal(result.end, PROCESS_NOT_STARTED);
  assert_int_equal(result.status, ENOENT);
}

TEST(limits_end_a_program) {
  const atomic_bool cancelled = true;
  assert_int_equal(run((Process){SCRIPT("sleep 600"), .deadline = clock_seconds()}).end,
                   PROCESS_TIMED_OUT);
  assert_int_equal(run((Process){SCRIPT("sleep 600"), .cancelled = &cancelled}).end,
                   PROCESS_CANCELLED);
  assert_int_equal(run((Process){.arguments = SCRIPT("cat /dev/zero")}).end, PROCESS_FLOODED);
  const ProcessResult hungry = run((Process){SCRIPT("dd if=/dev/zero of=/dev/null bs=64M count=1"),
                                             .memory_limit = 16 * MEBIBYTE});
  assert_contains(hungry.errors.data, "memory");
}

TEST(what_a_program_leaves_running_is_killed) {
  const ProcessResult result = run((Process){.arguments = SCRIPT("sleep 600 & echo $!")});
  int64_t left;
  assert_true(text_to_integer(text_trim(result.output), &left));
  assert_int_equal(kill((pid_t)left, 0), -1);
}

TEST(children_die_with_us) {
  const char *pipe_path = scratch_path("pipe");
  assert_status(run_program("", (const char *[]){"/usr/bin/mkfifo", pipe_path, NULL}), 0);
  const pid_t caller = fork();
  if (caller == 0)
    _exit(run((Process){.arguments = SCRIPT("sleep 600 > \"$0\" & wait", pipe_path)}).status);
  const int reader = open(pipe_path, O_RDONLY); // returns once the sleeper holds the other end
  kill(caller, SIGKILL);
  waitpid(caller, NULL, 0);
  char byte;
  assert_int_equal(read(reader, &byte, 1), 0);
  close(reader);
}

TEST(the_sandbox_shows_only_what_it_is_given) {
  if (!sandbox_available(test_diagnostics()))
    skip();
  scratch_file("shown/public", "public");
  scratch_file("shown/book/key", "secret");
  scratch_file("elsewhere", "secret");
  scratch_file("work/input", "");
  Sandbox sandbox = {.writable = scratch_path("work")};
  vec_push(test_arena(), &sandbox.readable, scratch_path("shown"));
  vec_push(test_arena(), &sandbox.hidden, scratch_path("shown/book"));
  const Process process = {SCRIPT("cat ../shown/public ../shown/book/key ../elsewhere;"
                                  "touch made ../shown/made ../made"),
                           .folder = sandbox.writable};
  assert_string_equal(sandbox_run(test_arena(), &sandbox, &process).output.data, "public");
  assert_true(file_exists(scratch_path("work/made")));
  assert_false(file_exists(scratch_path("shown/made")) || file_exists(scratch_path("made")));
}
