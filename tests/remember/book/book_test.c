// The book keeps what was checked, moves it, and notices tampering.
#include "support/os/file.h"
#include "tests/support/harness.h"
#include "verify/witness/bundle_walk.h"

static const char *book_with(const char *name, const char *problems) {
  const char *book = scratch_path(name);
  assert_status(LAWBOOK_WITH_INPUT(problems, "decide", "-", "--book", book), 0);
  return book;
}

static const Json *recalled(const char *book, const char *hypothesis, const char *goal) {
  return parse_json(LAWBOOK("show", hypothesis, goal, "--json", "--book", book).out);
}

static const char *certificate_of(const Json *answer) {
  return json_as_text(json_get(answer, "certificate")).data;
}

TEST(an_export_is_verified_checked_and_imported) {
  const char *book = book_with("origin", "E14 => E29\nE43 => E4512\n");
  const char *other = scratch_path("other"), *bundle = scratch_path("all.proof");
  assert_status(LAWBOOK("export", bundle, "--book", book), 0);
  assert_status(LAWBOOK("verify", bundle, "--book", book), 0);
  assert_status(LAWBOOK("verify", bundle, "--book", other), 1);
  assert_status(LAWBOOK("check", bundle, "--book", other), 0);
  assert_status(LAWBOOK("replay", bundle, "--book", other), 0);
  assert_field(recalled(other, "E14", "E29"), "verdict", "open");
  assert_status(LAWBOOK("import", bundle, "--book", other), 0);
  assert_field(recalled(other, "E14", "E29"), "verdict", "true");
  assert_field(recalled(other, "E43", "E4512"), "verdict", "false");
}

static void ignore(void *, const Bundle *, const void *, Arena *) {
}

TEST(changing_any_byte_of_a_bundle_breaks_it) {
  const char *bundle = scratch_path("one.proof");
  assert_status(LAWBOOK("export", "E4 => E3", bundle, "--book", book_with("one", "E4 => E3")), 0);
  const Text bytes = contents_of(bundle);
  const BundleWalk walk = {1, .deliver = ignore};
  assert_null(bundle_walk(test_arena(), bytes, &walk));
  for (char *at = (char *)bytes.data; at < bytes.data + bytes.size; at++) {
    *at ^= 1;
    assert_non_null(bundle_walk(test_arena(), bytes, &walk));
    *at ^= 1;
  }
}

TEST(rejecting_an_entry_reopens_what_rested_on_it) {
  const char *book = book_with("review", "E4 => E3\nE3 => E8\nE4 => E8\n");
  const char *entry = certificate_of(recalled(book, "E3", "E8"));
  const char *onward = book_with("chain", "E3 => E8\n");
  book_with("chain", "E4 => E3\n");
  assert_field(recalled(onward, "E4", "E8"), "verdict", "true");
  assert_status(LAWBOOK("review", "reject", entry, "--book", onward), 0);
  assert_field(recalled(onward, "E3", "E8"), "verdict", "open");
  assert_field(recalled(onward, "E4", "E8"), "verdict", "open");
  assert_status(LAWBOOK("review", "accept", entry, "--book", onward), 0);
  assert_field(recalled(onward, "E4", "E8"), "verdict", "true");
}

static void run_sql(const char *book, const char *sql) {
  const char *file = text_format(test_arena(), "%s/book.sqlite", book).data;
  assert_true(file_exists(file));
  assert_status(run_program("", (const char *[]){"sqlite3", file, sql, NULL}), 0);
}

TEST(the_audit_names_a_row_that_was_altered) {
  const char *book = book_with("altered", "E14 => E29\nE43 => E4512\n");
  assert_status(LAWBOOK("audit", "--book", book), 0);
  run_sql(book,
          "UPDATE entries SET packed = (SELECT packed FROM entries WHERE row = 1) WHERE row = 2");
  const Run run = LAWBOOK("audit", "--book", book);
  assert_status(run, 1);
  assert_contains(text_format(test_arena(), "%s%s", run.out, run.err).data, "row 2");
}

TEST(a_forged_index_makes_nothing_true) {
  const char *book = book_with("forged", "E14 => E29\nE43 => E4512\n");
  run_sql(book, "UPDATE goals SET entry = 3 - entry");
  assert_string_not_equal(json_as_text(json_get(recalled(book, "E43", "E4512"), "verdict")).data,
                          "true");
  assert_status(LAWBOOK("audit", "--book", book), 1);
}

TEST(a_book_of_a_later_format_is_refused) {
  const char *book = book_with("later", "E4 => E3\n");
  run_sql(book, "PRAGMA user_version = 99");
  const Run run = LAWBOOK("decide", "E4", "E3", "--book", book);
  assert_status(run, 2);
  assert_contains(run.err, "99");
}
