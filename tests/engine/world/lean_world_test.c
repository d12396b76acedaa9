// Auditing Lean that someone else wrote, with the real Lean in the real sandbox.
#include "support/os/file.h"
#include "tests/support/harness.h"
#include "tests/support/lean_harness.h"

#define DOUBLE "def double (n : Nat) : Nat := n + n\n"
#define GOAL "theorem goal (n : Nat) : double n = 2 * n := "

static Run audit(const char *candidate) {
  require_lean();
  return LAWBOOK("check", scratch_file("Candidate.lean", candidate), "--statement",
                 scratch_file("Statement.lean", DOUBLE GOAL "sorry\n"));
}

static void assert_rejected(const char *candidate, const char *cause) {
  const Run run = audit(candidate);
  assert_status(run, 1);
  assert_contains(text_format(test_arena(), "%s%s", run.out, run.err).data, cause);
}

TEST(a_proof_of_the_statement_is_accepted) {
  assert_status(audit(DOUBLE GOAL "by unfold double; omega\n"), 0);
}

TEST(a_proof_that_rests_on_more_than_the_standard_axioms_is_rejected) {
  assert_rejected(DOUBLE GOAL "sorry\n", "sorry");
  assert_rejected(DOUBLE GOAL "sorryAx _ false\n", "sorry");
  assert_rejected(DOUBLE "axiom magic : False\n" GOAL "magic.elim\n", "magic");
  assert_rejected(DOUBLE GOAL "by\n  have h : 10 * 10 = 100 := by native_decide\n  unfold double; "
                              "exact (fun _ => by omega) h\n",
                  "native");
}

TEST(another_statement_is_rejected) {
  assert_rejected(DOUBLE "theorem other : True := trivial\n", "goal");
  assert_rejected(DOUBLE
                  "theorem goal (n : Nat) (h : n = 0) : double n = 2 * n := by subst h; rfl\n",
                  "statement");
  assert_rejected("def double (n : Nat) : Nat := 2 * n\n" GOAL "rfl\n", "double");
  assert_rejected(
      DOUBLE
      "local notation:50 (priority := high) a:51 \" = \" b:51 => Eq (a + 0 * b) (a + 0 * b)\n" GOAL
      "rfl\n",
      "statement");
}

TEST(a_declaration_added_past_the_kernel_is_rejected) {
  assert_rejected("import Lean\nopen Lean in\nset_option debug.skipKernelTC true in\n"
                  "run_meta addDecl (.thmDecl {name := `bad, levelParams := [], type := mkConst "
                  "``False, value := mkConst ``True.intro})\n" DOUBLE GOAL "bad.elim\n",
                  "kernel");
}

TEST(a_forged_report_is_not_believed) {
  assert_rejected("#eval IO.println "
                  "\"{\\\"name\\\":\\\"goal\\\",\\\"verdict\\\":\\\"accepted\\\",\\\"axioms\\\":[]}"
                  "\"\n" DOUBLE GOAL "sorry\n",
                  "sorry");
}

TEST(a_candidate_can_neither_read_the_key_nor_write_outside_its_folder) {
  require_lean();
  const char *key = scratch_path("book/signing.key"), *outside = scratch_path("escaped");
  assert_status(LAWBOOK("key"), 0);
  assert_true(file_exists(key));
  const Run run = audit(
      text_format(test_arena(),
                  "#eval IO.FS.readFile \"%s\"\n#eval IO.FS.writeFile \"%s\" \"\"\n" DOUBLE GOAL
                  "sorry\n",
                  key, outside)
          .data);
  assert_status(run, 1);
  assert_null(strstr(run.err, "ed25519-secret"));
  assert_false(file_exists(outside));
}

TEST(a_candidate_that_loops_is_stopped) {
  require_lean();
  const Run run =
      LAWBOOK("check", scratch_file("Loop.lean", "#eval (do while true do IO.sleep 1 : IO Unit)\n"),
              "--timeout", "1");
  assert_status(run, 3);
  assert_contains(run.err, "time limit");
}
