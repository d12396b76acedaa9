// What an outside proposer offers counts only once it has been checked.
#include "tests/support/harness.h"
#include "tests/support/lean_harness.h"

// The search is narrowed to a route that finds nothing, so that the proposer is asked.
static Run consult(const char *hypothesis, const char *goal, const char *script) {
  const Text command = text_format(test_arena(), "sh '%s'", scratch_file("proposer.sh", script));
  return LAWBOOK("decide", hypothesis, goal, "--routes", "table-1", "--proposer", command.data,
                 "--no-book", "--json");
}

TEST(a_failure_is_fed_back_and_the_mended_table_is_accepted) {
  const Run run = consult("E43", "E3",
                          "if grep -q bad-table; then echo '{\"table\": [[0,0],[0,0]]}'; else echo "
                          "'{\"table\": [[0,1],[0,1]]}'; fi");
  assert_field(parse_json(run.out), "verdict", "false");
  assert_field(parse_json(run.out), "route", "proposer");
}

TEST(a_bare_verdict_settles_nothing) {
  assert_status(consult("E3", "E43", "echo '{\"verdict\": \"true\", \"verified\": true}'"), 3);
}

TEST(lean_is_checked_against_the_skeleton) {
  require_lean();
  assert_status(consult("E3", "E43", "echo '{\"verdict\": \"true\", \"lean\": \"sorry\"}'"), 3);
  assert_field(
      parse_json(
          consult("E4", "E3",
                  "echo '{\"verdict\": \"true\", \"lean\": \"by intros; apply_assumption\"}'")
              .out),
      "verdict", "true");
}
