// SMT-LIB scripts, with the real solver.
#include "support/os/file.h"
#include "tests/support/harness.h"

#define DECLARATIONS                                                                               \
  "(set-logic ALL)\n(declare-const x Int)\n(declare-const y Int)\n(assert (> x y))\n"

static Run check_script(const char *rest) {
  return LAWBOOK(
      "check", scratch_file("script.smt2", text_format(test_arena(), DECLARATIONS "%s", rest).data),
      "--json");
}

TEST(unsat_is_accepted_and_sat_is_rejected) {
  assert_field(parse_json(check_script("(assert (< x y))\n(check-sat)\n").out), "verdict",
               "accepted");
  assert_field(parse_json(check_script("(assert (> y 3))\n(check-sat)\n").out), "verdict",
               "rejected");
}

TEST(a_script_cannot_forge_the_answer_or_write_a_file) {
  const char *path = scratch_path("written");
  assert_int_not_equal(check_script("(echo \"unsat\")\n(check-sat)\n").status, 0);
  assert_int_not_equal(check_script("(assert (< x undeclared))\n(check-sat)\n").status, 0);
  check_script(
      text_format(test_arena(), "(set-option :regular-output-channel \"%s\")\n(check-sat)\n", path)
          .data);
  assert_false(file_exists(path));
}

TEST(without_a_solver_the_claim_is_open_and_the_message_says_what_to_install) {
  const char *script = scratch_file("script.smt2", DECLARATIONS "(assert (< x y))\n(check-sat)\n");
  const Run run = run_program("", (const char *[]){"/usr/bin/env", "PATH=/nonexistent",
                                                   lawbook_program, "check", script, NULL});
  assert_status(run, 3);
  assert_contains(run.err, "z3");
}
