// Reading and validating AISP: the public corpus, and texts that only look like it.
#include "tests/support/harness.h"

static const char *example(void) {
  return contents_of("examples/aisp/scorer.aisp").data;
}

static void assert_rejected(const char *text, const char *cause) {
  const Run run = LAWBOOK_WITH_INPUT(text, "aisp", "validate", "-");
  assert_status(run, 1);
  assert_contains(run.err, cause);
}

TEST(the_guide_is_valid) {
  assert_status(LAWBOOK("aisp", "validate", data_path("../specs/aisp-guide.md")), 0);
}

TEST(few_statements_of_the_corpus_are_opaque) {
  const Json *answers =
      parse_json_lines(LAWBOOK("aisp", "validate", data_path("aisp"), "--json").out);
  int64_t valid = 0, statements = 0, opaque = 0;
  for (size_t i = 0; i < json_length(answers); i++) {
    int64_t more = 0, more_opaque = 0;
    if (!json_is_true(json_get(json_at(answers, i), "valid")))
      continue;
    json_as_integer(json_get(json_at(answers, i), "statements"), &more);
    json_as_integer(json_get(json_at(answers, i), "opaque"), &more_opaque);
    valid++;
    statements += more;
    opaque += more_opaque;
  }
  assert_true(valid >= 95);
  assert_true(10 * opaque <= statements);
}

// The index has a line for each file: its path first, and whether aisp-validator accepts it.
TEST(what_the_reference_accepts_is_valid_unless_it_is_malformed) {
  static const struct {
    const char *file, *fault;
  } malformed[] = {{"example-2-quantified-statement.md.L254.aisp", "has no body"},
                   {"example-3-authentication-rule.md.L259.aisp", "has no body"},
                   {"example-4-mathematical-theorem.md.L221.aisp", "has no body"},
                   {"example-5-api-contract.md.L238.aisp", "has no body"},
                   {"example-5-api-contract.md.L342.aisp", "has no body"},
                   {"valid/test_document.aisp", "has no body"}};
  size_t accepted = 0;
  for (Text rest = contents_of(data_path("aisp/INDEX.tsv")), line, name;
       text_split(&rest, '\n', &line);) {
    if (!text_contains(line, "\ttrue\t") || !text_contains(line, "\tdocument\t") ||
        !text_split(&line, '\t', &name))
      continue;
    const char *fault = NULL;
    for (size_t i = 0; i < COUNT_OF(malformed); i++)
      fault = text_ends_with(name, malformed[i].file) ? malformed[i].fault : fault;
    const Run run =
        LAWBOOK("aisp", "validate",
                data_path(text_format(test_arena(), "aisp/%.*s", TEXT_ARGS(name)).data));
    assert_status(run, fault ? 1 : 0);
    assert_contains(run.err, fault ? fault : "");
    accepted++;
  }
  assert_int_equal(accepted, 103);
}

TEST(what_only_looks_like_aisp_is_rejected_with_its_cause) {
  assert_rejected("𝔸 ⟦Ω ⟦Σ ⟦Γ ⟦Λ ⟦Ε ≜≜≜≜≜≜≜≜≜≜≜≜", "[syntax]");
  assert_rejected("𝔸5.1.a@2027-01-04\n⟦Ω⟧{a≜1\n⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨⟩", "never closed");
  assert_rejected("𝔸5.1.a@2027-01-04\n⟦Ω⟧{∀≜∃}⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨⟩", "[drift]");
  assert_rejected("𝔸5.1.a@2027-01-04\n⟦Ω⟧{a≜\xff}", "[encoding]");
}

TEST(deep_nesting_is_refused) {
  Buffer text = {.arena = test_arena()};
  buffer_add_string(&text, "𝔸5.1.a@2027-01-04\n⟦Ω⟧{a≜");
  buffer_add_repeated(&text, '(', 100000);
  assert_rejected(buffer_text(&text).data, "[limit]");
}

TEST(a_claimed_tier_is_checked_and_a_least_tier_gates) {
  const char *boastful =
      scratch_file("a.aisp", "𝔸5.1.a@2027-01-04\n⟦Ω⟧{}⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨τ≜◊⁺⁺⟩");
  assert_status(LAWBOOK("aisp", boastful), 0);
  assert_status(LAWBOOK("check", boastful), 1);
  assert_status(LAWBOOK("aisp", boastful, "--min-tier", "gold"), 1);
}

TEST(a_document_in_markdown_is_reported_at_its_real_line) {
  const Text page = text_format(test_arena(), "# Notes\n\n```aisp\n%s⟦Χ⟧{ a≜1\n```\n", example());
  assert_contains(LAWBOOK("aisp", scratch_file("notes.md", page.data)).err, "notes.md:22:");
}

TEST(a_byte_order_mark_and_crlf_change_nothing) {
  Buffer saved = {.arena = test_arena()};
  buffer_add_string(&saved, "\xef\xbb\xbf");
  for (Text rest = text_of(example()), line; text_split(&rest, '\n', &line);)
    buffer_printf(&saved, "%.*s%s", TEXT_ARGS(line), rest.size ? "\r\n" : "");
  assert_string_equal(LAWBOOK_WITH_INPUT(buffer_text(&saved).data, "aisp", "long", "-").out,
                      LAWBOOK_WITH_INPUT(example(), "aisp", "long", "-").out);
}
