// JSON Schema, by its official test suite and through the command line.
#include "support/os/file.h"
#include "tests/support/harness.h"

static const char *file_with(const char *name, Buffer *text) {
  return scratch_file(name, buffer_text(text).data);
}

// Gives the number of its cases.
static size_t run_group(const Json *group, const char *dialect) {
  const Json *cases = json_get(group, "tests");
  Buffer schema = {.arena = test_arena()}, lines = {.arena = test_arena()};
  json_write(&schema, json_get(group, "schema"));
  for (size_t i = 0; i < json_length(cases); i++) {
    json_write(&lines, json_get(json_at(cases, i), "data"));
    buffer_add_byte(&lines, '\n');
  }
  const Text remotes =
      text_format(test_arena(), "http://localhost:1234/=%s", data_path("json-schema/remotes"));
  const Run run = LAWBOOK("check", file_with("cases.jsonl", &lines), "--grammar",
                          file_with("schema.json", &schema), "--dialect", dialect, "--resolve",
                          remotes.data, "--json", "--no-book");
  const Json *answers = parse_json_lines(run.out);
  for (size_t i = 0; i < json_length(cases); i++)
    if (!text_is(json_as_text(json_get(json_at(answers, i), "verdict")),
                 json_is_true(json_get(json_at(cases, i), "valid")) ? "accepted" : "rejected"))
      fail_msg("case %zu of %s\n%s%s", i, schema.data, run.out, run.err);
  return json_length(cases);
}

static size_t run_suite(const char *folder, const char *dialect) {
  Paths paths = {};
  size_t count = 0;
  assert_true(folder_list(test_arena(), data_path(folder), &paths, test_diagnostics()));
  VEC_EACH (path, paths) {
    const Json *groups = parse_json(contents_of(*path).data);
    for (size_t i = 0; i < json_length(groups); i++)
      count += run_group(json_at(groups, i), dialect);
  }
  return count;
}

TEST(every_case_of_2020_12_passes) {
  assert_int_equal(run_suite("json-schema/tests/draft2020-12", "2020-12"), 1299);
}

TEST(every_case_of_draft_7_passes) {
  assert_int_equal(run_suite("json-schema/tests/draft7", "draft7"), 927);
}

static Run check_with(const char *schema, const char *body, const char *option) {
  return LAWBOOK("check", scratch_file("body.json", body), "--grammar",
                 scratch_file("schema.json", schema), option);
}

TEST(a_rejection_names_the_place_and_what_was_expected) {
  const Run run = LAWBOOK("check", "examples/grammar/bad-order.json", "--grammar",
                          "examples/grammar/order.schema.json");
  assert_status(run, 1);
  assert_contains(run.err, "/lines/0/count");
}

TEST(decimals_are_exact_and_formats_decide_only_when_asked) {
  assert_status(check_with("{\"multipleOf\": 0.01}", "19.99", NULL), 0);
  assert_status(check_with("{\"maximum\": 9007199254740992}", "9007199254740993", NULL), 1);
  assert_status(check_with("{\"format\": \"date\"}", "\"2027-02-30\"", NULL), 0);
  assert_status(check_with("{\"format\": \"date\"}", "\"2027-02-30\"", "--assert-formats"), 1);
}

TEST(what_would_never_end_is_refused) {
  assert_int_not_equal(check_with("{\"$ref\": \"#\"}", "1", NULL).status, 0);
  assert_int_not_equal(check_with("{\"pattern\": \"^(a+)+$\"}",
                                  "\"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!\"", NULL)
                           .status,
                       0);
  const Run remote = check_with("{\"$ref\": \"https://example.invalid/a.json\"}", "1", NULL);
  assert_int_not_equal(remote.status, 0);
  assert_contains(remote.err, "--resolve");
}
