// Properties of fmt, fix and stamp, on random documents and on damaged ones.
#include "engine/authoring/edit.h"
#include "language/aisp/validate.h"
#include "support/base/random.h"
#include "tests/support/harness.h"

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

enum {
  DOCUMENTS = 300
};

static void write_expression(Buffer *out, Random *random, int depth) {
  static const char *const leaves[] = {"x", "y'", "ℕ", "42", "0.5", "\"a;}\"", "⊤", "p.q"};
  static const char *const shapes[] = {"@∧@",    "@ ∨ @",  "@⇒@",     "@ => @", "(@)",
                                       "¬@",     "f(@,@)", "{@,@}",   "⟨a:@⟩",  "(∀x∈S:@)",
                                       "(λx.@)", "@+@",    "(@ <= @)"};
  for (const char *at = depth ? PICK(random, shapes) : PICK(random, leaves); *at; at++)
    if (*at == '@')
      write_expression(out, random, (int)random_below(random, (uint32_t)depth));
    else
      buffer_add_byte(out, *at);
}

static Text random_document(Random *random, bool is_damaged) {
  static const char *const blocks[] = {"⟦Ω:Meta⟧", "⟦Σ⟧", "⟦Γ:Rules⟧", "⟦Λ⟧"}, *const ends[] = {
                                                                                   ";", "; ", "\n",
                                                                                   " ;; why\n"};
  static const char *const evidence[] = {"⟦Ε⟧⟨δ≜0.99;τ≜◊⁺⁺⟩\n", "⟦Ε⟧⟨⟩", "⟦Ε⟧⟨\n  φ≜3\n  ⊢wf\n⟩\n"};
  Buffer out = {.arena = test_arena()};
  buffer_add_string(&out,
                    is_damaged && random_below(random, 2) ? "# a note\n" : "𝔸5.1.a@2027-01-04\n");
  for (size_t i = 0, start = is_damaged ? random_below(random, 4) : 0;
       i < COUNT_OF(blocks) - (is_damaged && random_below(random, 2)); i++) {
    buffer_printf(&out, "%s{", blocks[(start + i) % COUNT_OF(blocks)]);
    for (uint32_t n = random_below(random, 4); n > 0; n--) {
      buffer_printf(&out, "d%zu%u≜", i, n);
      write_expression(&out, random, 4);
      buffer_add_string(&out, PICK(random, ends));
    }
    buffer_add_string(&out, is_damaged && random_below(random, 4) == 0 ? "\n" : "}\n");
  }
  buffer_add_string(&out,
                    is_damaged && random_below(random, 2) ? "⟦E⟧{δ≜0.4}" : PICK(random, evidence));
  return buffer_text(&out);
}

static const AispDocument *tree_of(Text text) {
  return parse_text(test_arena(), text).document;
}

static AispValidation validation_of(Text text, AispRules rules) {
  Parsed parsed = parse_text(test_arena(), text);
  return aisp_validate(parsed.document, &rules, &parsed.diagnostics);
}

static Text fixed(Text text) {
  return aisp_fix(test_arena(), text, &(Repairs){"a", .date = "2027-01-04"});
}

TEST(formatting_keeps_the_tree_and_is_idempotent) {
  Random random = {1};
  for (int i = 0; i < DOCUMENTS; i++) {
    const Text text = random_document(&random, false), formatted = aisp_format(test_arena(), text);
    assert_true(documents_say_the_same(test_arena(), tree_of(text), tree_of(formatted)));
    assert_int_equal(tree_of(text)->comment_count, tree_of(formatted)->comment_count);
    assert_string_equal(aisp_format(test_arena(), formatted).data, formatted.data);
  }
}

// T₆, T₁₂, and the laws of the monad: the recovery of what needs none is the identity, and joins
// flatten.
TEST(fixing_gives_a_well_formed_fixed_point_that_says_the_same_and_is_no_less_dense) {
  Random random = {2};
  for (int i = 0; i < DOCUMENTS; i++) {
    const Text text = random_document(&random, true), once = fixed(text);
    if (!validation_of(once, (AispRules){}).well_formed)
      fail_msg("%s\nbecame\n%s", text.data, once.data);
    assert_string_equal(fixed(once).data, once.data);
    assert_true(documents_say_the_same(test_arena(), tree_of(text), tree_of(once)));
    assert_true(aisp_measure(tree_of(once)).delta >= aisp_measure(tree_of(text)).delta);
  }
}

// T₁₅: a stamped document validates its own evidence.
TEST(a_stamp_is_true_and_changes_nothing_else) {
  Random random = {3};
  for (int i = 0; i < DOCUMENTS; i++) {
    const Text text = random_document(&random, false), stamped = aisp_stamp(test_arena(), text);
    const AispValidation validation = validation_of(stamped, (AispRules){.true_evidence = true});
    size_t verified = 0;
    VEC_EACH (claim, validation.claims)
      verified += claim->status == AISP_CLAIM_VERIFIED;
    assert_true(validation.valid && verified >= 3);
    assert_memory_equal(stamped.data, text.data, text_find(text, "⟦Ε⟧"));
    assert_string_equal(aisp_stamp(test_arena(), stamped).data, stamped.data);
  }
}

// T₃ and T₄: merging with a document of empty blocks adds nothing, and the counts of a merger add
// up.
TEST(validation_respects_identity_and_composition) {
  Random random = {4};
  const Text blank = TEXT("𝔸5.1.a@2027-01-04\n⟦Ω⟧{}⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨⟩"),
             one = TEXT("𝔸5.1.b@2027-01-04\n⟦Ω⟧{other≜1}⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨⟩");
  for (int i = 0; i < DOCUMENTS; i++) {
    const AispDocument *parts[] = {
        tree_of(aisp_stamp(test_arena(), random_document(&random, false))), tree_of(blank),
        tree_of(one)};
    const char *const names[] = {"a", "blank", "one"};
    const AispValidation two =
        validation_of(aisp_merge(test_arena(), parts, names, 2, test_diagnostics()), (AispRules){});
    const AispValidation three =
        validation_of(aisp_merge(test_arena(), parts, names, 3, test_diagnostics()), (AispRules){});
    assert_true(two.well_formed && three.well_formed);
    assert_int_equal(two.measure.bindings, aisp_measure(parts[0]).bindings);
    assert_int_equal(three.measure.bindings, two.measure.bindings + 1);
    // T₅
    assert_true(three.measure.delta >= two.measure.delta);
  }
}

// T₁₄ and the monotonicity of tiers.
TEST(a_greater_density_never_has_a_lower_tier) {
  for (int i = 1; i <= 1000; i++)
    assert_true(aisp_tier_of(i / 1000.0) >= aisp_tier_of((i - 1) / 1000.0));
  assert_int_equal(aisp_tier_of(0.75), AISP_PLATINUM);
  assert_int_equal(aisp_tier_of(0.19), AISP_REJECT);
}

TEST(merging_keeps_each_statement_and_names_a_clash) {
  const Run merged =
      LAWBOOK("aisp", "merge", "examples/aisp/budget.aisp", "examples/aisp/task.aisp");
  assert_status(LAWBOOK_WITH_INPUT(merged.out, "aisp", "validate", "-"), 0);
  assert_contains(merged.out, "retries≜3");
  assert_contains(merged.out, "attempts≜2");
  assert_contains(
      LAWBOOK("aisp", "merge", "examples/aisp/scorer.aisp", "examples/aisp/ranker.aisp").err,
      "Post is defined otherwise");
}

TEST(the_rosetta_stone_is_translated_and_the_rest_is_left) {
  static const char *const pairs[][2] = {{"x defined as 5", "x≜5"},
                                         {"A implies B", "A⇒B"},
                                         {"const x=5", "x≜5"},
                                         {"S.every(x=>P(x))", "∀x∈S:P(x)"},
                                         {"if(A){B}", "A⇒B"},
                                         {"(x)=>y", "λ(x).y"},
                                         {"No user is banned.", "∀x∈User:¬(banned(x))"},
                                         {"Most users are not banned.", ";; untranslated"}};
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    assert_contains(LAWBOOK("aisp", "convert", pairs[i][0]).out, pairs[i][1]);
}

TEST(rendered_html_keeps_text_as_text) {
  const Run run = LAWBOOK_WITH_INPUT("𝔸5.1.a@2027-01-04\n⟦Ω⟧{a≜\"<script>\"}", "aisp", "render",
                                     "-", "--format", "html");
  assert_contains(run.out, "&lt;script&gt;");
  assert_null(strstr(run.out, "<script>"));
}
