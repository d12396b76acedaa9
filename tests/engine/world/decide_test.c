// `lawbook decide`, as a person or a script uses it.
#include "support/base/random.h"
#include "tests/support/search_harness.h"

static const Json *decided(const char *hypothesis, const char *goal) {
  return parse_json(LAWBOOK("decide", hypothesis, goal, "--json").out);
}

TEST(a_proof_is_a_chain_of_equations_and_a_countermodel_a_table) {
  Run run = LAWBOOK("decide", "x = y*(x*y)", "x = (y*x)*y", "--no-book");
  assert_status(run, 0);
  assert_contains(run.out, "[E14]");
  assert_contains(run.out, "VERIFIED_PROOF");
  run = LAWBOOK("decide", "x*y = y*x", "x*(y*z) = (x*y)*z", "--no-book");
  assert_status(run, 0);
  assert_contains(run.out, "FINITE_COUNTERMODEL");
  assert_contains(run.out, "At x = ");
}

TEST(the_book_answers_again_up_to_renaming_sides_and_duality) {
  const Json *first = decided("x = (x*y)*z", "x*y = x*z");
  assert_field(first, "verdict", "true");
  assert_field(first, "boundary", "verified");
  const char *const variants[][2] = {{"(a*b)*c = a", "p*r = p*q"}, {"x = z*(y*x)", "y*x = z*x"}};
  for (size_t i = 0; i < COUNT_OF(variants); i++) {
    assert_field(decided(variants[i][0], variants[i][1]), "verdict", "true");
    assert_field(decided(variants[i][0], variants[i][1]), "boundary", "remembered");
  }
}

TEST(a_stored_model_is_tried_before_any_search) {
  assert_field(decided("E43", "E4512"), "verdict", "false");
  const Run run = LAWBOOK("decide", "x*(y*z) = (z*y)*x", "E4512", "--timeout", "0", "--json");
  assert_field(parse_json(run.out), "verdict", "false");
}

TEST(a_malformed_law_is_located_and_the_rest_is_answered) {
  const Run run =
      LAWBOOK_WITH_INPUT("E4 => E3\nx = x*y*z => E3\nE3 => E4\n", "decide", "-", "--json");
  const Json *answers = parse_json_lines(run.out);
  assert_status(run, 2);
  assert_field(json_at(answers, 0), "verdict", "true");
  assert_field(json_at(answers, 1), "verdict", "error");
  assert_field(json_at(answers, 2), "verdict", "false");
  assert_contains(run.out, "\"line\":2,\"column\":8");
  assert_contains(run.out, "brackets");
}

TEST(files_as_people_save_them_give_the_same_answers) {
  const char *const files[][2] = {
      {"crlf.txt", "\xEF\xBB\xBF# two\r\n\r\nx = x◇y => x = x⋄x\r\nEquation3 => 4"},
      {"é a.jsonl", "{\"equation1\":\"a=a*b\",\"equation2\":3,\"answer\":false}\n\n"
                    "{\"hypothesis\":\"E3\",\"goal\":\"E4\"}"},
      {"array.json", "[\n {\"eq1_id\":4,\"eq2_id\":3},\n {\"eq1_id\":3,\"eq2_id\":4}\n]\n"},
      {"table.csv", "Hypothesis,Goal\r\n\"x = x*y\",E3\r\nE3,E4\r\n"},
      {"table.tsv", "equation1\tequation2\nx = x*y\tE3\nE3\tE4"},
  };
  for (size_t i = 0; i < COUNT_OF(files); i++) {
    const Run run = LAWBOOK("decide", scratch_file(files[i][0], files[i][1]), "--json");
    const Json *answers = parse_json_lines(run.out);
    assert_status(run, 0);
    assert_int_equal(json_length(answers), 2);
    assert_field(json_at(answers, 0), "verdict", "true");
    assert_field(json_at(answers, 1), "verdict", "false");
  }
}

TEST(an_undeclared_e_is_asked_about) {
  assert_contains(LAWBOOK("decide", "e*x = x", "x*e = x").err, "--constants");
  const Run run = LAWBOOK("decide", "(x*y)*z = x*(y*z)", "e*x = x", "x'*x = e", "x*e = x",
                          "--constants", "e", "--json");
  assert_field(parse_json(run.out), "verdict", "true");
}

TEST(a_search_that_runs_out_is_open_and_names_its_limit) {
  const Run run = LAWBOOK("decide", "E677", "E255", "--finite", "--timeout", "0.1", "--no-book");
  assert_status(run, 3);
  assert_contains(run.out, "the time limit");
}

TEST(random_pairs_agree_with_the_known_truth) {
  enum {
    PAIRS = 400,
    LAWS = 4694
  };
  data_path("equations/truth-order4.npy.gz");
  Random random = {2};
  Buffer problems = {.arena = test_arena()};
  bool truths[PAIRS];
  for (int i = 0; i < PAIRS; i++) {
    const uint32_t hypothesis = 1 + random_below(&random, LAWS),
                   goal = 1 + random_below(&random, LAWS);
    buffer_printf(&problems, "%u => %u\n", hypothesis, goal);
    truths[i] = known_to_imply(hypothesis, goal);
  }
  const Json *answers = parse_json_lines(
      LAWBOOK_WITH_INPUT(buffer_text(&problems).data, "decide", "-", "--json", "--brief").out);
  for (int i = 0; i < PAIRS; i++)
    assert_field(json_at(answers, i), "verdict", truths[i] ? "true" : "false");
}

TEST(the_contest_problems_are_all_right) {
  const char *path = data_path("equations/sair-1669.jsonl");
  const Json *problems = parse_json_lines(contents_of(path).data);
  const Json *answers = parse_json_lines(LAWBOOK("decide", path, "--json", "--brief", "--timeout",
                                                 "120", "--book", scratch_path("sair"))
                                             .out);
  for (size_t i = 0; i < json_length(problems); i++)
    assert_field(json_at(answers, i), "verdict",
                 json_get(json_at(problems, i), "answer")->boolean ? "true" : "false");
}

TEST(lines_that_end_in_a_carriage_return_alone_are_refused_by_name) {
  const Run run = LAWBOOK("decide", scratch_file("old.txt", "# a comment\rE4 => E3\r"));
  assert_status(run, 2);
  assert_contains(run.err, "carriage return");
}

TEST(a_table_is_found_below_what_a_spreadsheet_puts_first) {
  assert_status(LAWBOOK("decide", scratch_file("sep.csv", "sep=;\nequation1;equation2\nE4;E3\n")),
                0);
  assert_contains(
      LAWBOOK("decide", scratch_file("title.csv", "Report,\nequation1,equation2\nE4,E3\n")).out,
      "true");
}
