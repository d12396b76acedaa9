// TPTP and Prover9 files, Horn clauses, and finite models.
#include "tests/support/harness.h"
#include "tests/support/lean_harness.h"
#include "tests/support/search_harness.h"

#define GROUP                                                                                      \
  "cnf(a, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))).\ncnf(b, axiom, m(e,X) = X).\ncnf(c, axiom, "          \
  "m(i(X),X) = e).\n"

static Run szs(const char *name, const char *text) {
  return LAWBOOK("decide", scratch_file(name, text), "--format", "szs");
}

TEST(tptp_is_answered_in_szs) {
  scratch_file("Axioms/group.ax", GROUP);
  assert_contains(
      szs("a.p", "include('Axioms/group.ax').\ncnf(g, negated_conjecture, m(a,e) != a).\n").out,
      "SZS status Unsatisfiable");
  assert_contains(szs("b.p", GROUP "fof(g, conjecture, ![X,Y]: m(X,Y) = m(Y,X)).\n").out,
                  "SZS status CounterSatisfiable");
  assert_contains(szs("c.p", GROUP "fof(g, conjecture, ![X]: ?[Y]: m(X,Y) = e).\n").out,
                  "SZS status Theorem");
}

TEST(prover9_has_its_own_rule_for_variables) {
  const char *axioms =
      "formulas(assumptions).\n(x * y) * z = x * (y * z).\ne * x = x.\nx' * x = e.\n";
  assert_contains(
      szs("a.in",
          text_format(
              test_arena(),
              "%sx * x = e.\nend_of_list.\nformulas(goals).\nx * y = y * x.\nend_of_list.\n",
              axioms)
              .data)
          .out,
      "Theorem");
  assert_contains(
      szs("b.in",
          text_format(
              test_arena(),
              "%sa * a = e.\nend_of_list.\nformulas(goals).\nx * y = y * x.\nend_of_list.\n",
              axioms)
              .data)
          .out,
      "CounterSatisfiable");
}

TEST(what_is_outside_the_logic_is_refused_by_name) {
  const Run run = LAWBOOK(
      "decide",
      scratch_file("d.p", "cnf(a, axiom, X = a | X = b).\ncnf(g, negated_conjecture, a != b).\n"));
  assert_status(run, 2);
  assert_contains(run.err, "Horn");
}

TEST(lean_accepts_certificates_with_horn_clauses_and_other_signatures) {
  const Certificate *certificates[] = {
      found_by("completion", "x*y = x*z -> y = z; x*(x*y) = x*y => x*y = y"),
      found_by("table", "x*y = x*z -> y = z => y*x = z*x -> y = z"),
      found_by("completion", "(x*y)*z = x*(y*z); 1*x = x; x'*x = 1 => x*x' = 1"),
      found_by("table", "f(x,x,y) = y; f(y,x,x) = y => f(x,y,x) = y"),
  };
  assert_lean_accepts(certificates, COUNT_OF(certificates));
}

static size_t count_models(const char *axioms, const char *size) {
  const Run run =
      LAWBOOK("models", scratch_file("axioms.txt", axioms), "--size", size, "--all", "--json");
  assert_status(run, 0);
  return json_length(parse_json_lines(run.out));
}

TEST(models_up_to_isomorphism_have_the_known_counts) {
  const char *quasigroup = "x*(x\\y) = y\nx\\(x*y) = y\n(x/y)*y = x\n(x*y)/y = x\n";
  assert_int_equal(count_models("(x*y)*z = x*(y*z)", "1..4"), 1 + 5 + 24 + 188);
  assert_int_equal(count_models(quasigroup, "5"), 1411);
  assert_int_equal(
      count_models(text_format(test_arena(), "%s1*x = x\nx*1 = x\n", quasigroup).data, "6"), 109);
  assert_int_equal(count_models("(x*y)*z = x*(y*z)\n1*x = x\nx'*x = 1\n", "8"), 5);
}

TEST(the_smallest_countermodel_is_given) {
  assert_contains(LAWBOOK("decide", "(x*y)*z = x*(y*z)", "1*x = x", "x'*x = 1", "x*y = y*x",
                          "--smallest", "--json")
                      .out,
                  "\"size\":6");
}

TEST(a_pasted_table_is_judged) {
  const char *table = scratch_file("table.txt", "0 1\n0 1\n");
  assert_status(LAWBOOK("check", table, "--law", "associative"), 0);
  assert_status(LAWBOOK("check", table, "--law", "x*y = y*x"), 1);
}

TEST(a_named_obstruction_leaves_the_claim_open_and_answers_the_finite_question) {
  assert_field(
      parse_json(LAWBOOK("decide", "E1648", "E206", "--finite", "--no-book", "--json").out),
      "verdict", "true");
  const Json *answer = parse_json(
      LAWBOOK("decide", "E1648", "E206", "--routes", "finite-completion", "--no-book", "--json")
          .out);
  assert_field(answer, "verdict", "open");
  assert_field(answer, "terminal_form", "NAMED_OBSTRUCTION");
}
