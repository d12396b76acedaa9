// The worked examples of AISP's modalities, and `bind` against brute force.
#include "support/base/random.h"
#include "tests/support/harness.h"

#define EXAMPLES "examples/aisp/"

// A copy of an example with one change.
static const char *changed(const char *name, const char *old, const char *new) {
  const Text text = contents_of(text_format(test_arena(), EXAMPLES "%s", name).data);
  const size_t at = text_find(text, old);
  assert_true(at < text.size);
  return scratch_file(name, text_format(test_arena(), "%.*s%s%s", (int)at, text.data, new,
                                        text.data + at + strlen(old))
                                .data);
}

static void assert_refuted(Run run, const char *reason) {
  assert_status(run, 1);
  assert_contains(run.err, reason);
}

TEST(every_example_is_accepted_with_nothing_unchecked) {
  const Run run = LAWBOOK("check", EXAMPLES, "--json");
  assert_status(run, 0);
  assert_null(strstr(run.out, "unchecked"));
}

TEST(clashing_rules_are_named) {
  const Run run =
      LAWBOOK("check", changed("refunds.aisp", "approved⇒paid>0", "amount>900; ¬approved"));
  assert_refuted(run, "amount≤limit∨approved");
  assert_contains(run.err, "[contradiction]");
}

TEST(a_contract_is_evaluated_on_data) {
  assert_status(LAWBOOK("check", EXAMPLES "refunds.aisp", "--data", EXAMPLES "refund.json"), 0);
  assert_refuted(
      LAWBOOK("check", EXAMPLES "refunds.aisp", "--data", changed("refund.json", "120", "900")),
      "amount = 900, paid = 300");
}

TEST(records_are_checked_against_a_protocol) {
  assert_status(
      LAWBOOK("check", EXAMPLES "task.aisp", "--against", EXAMPLES "tasks.aisp", "--type", "Task"),
      0);
  assert_refuted(LAWBOOK("check", changed("task.aisp", "≜done", "≜lost"), "--against",
                         EXAMPLES "tasks.aisp", "--type", "Task"),
                 "status");
}

TEST(the_step_that_breaks_an_invariant_is_shown) {
  assert_refuted(LAWBOOK("check", changed("turnstile.aisp", "Push≜unlocked∧", "Push≜")),
                 "passed' = ");
}

TEST(a_false_theorem_is_never_verified) {
  assert_refuted(LAWBOOK("check", changed("reasoning.aisp", "≥8", "≥9")), "n = 4");
  assert_null(
      strstr(LAWBOOK("check", changed("reasoning.aisp", "∴Mortal(socrates)", "∴Mortal(zeus)")).out,
             "verified  ∴Mortal(zeus)"));
}

TEST(without_a_solver_what_needs_one_is_unchecked) {
  const Run run =
      run_program("", (const char *[]){"/usr/bin/env", "PATH=/nonexistent", lawbook_program,
                                       "check", EXAMPLES "reasoning.aisp", NULL});
  assert_contains(run.out, "unchecked ∴double(n)≥8");
  assert_contains(run.out, "verified  ∴Mortal(socrates)");
}

TEST(our_proofs_are_documents_that_check) {
  const Run run = LAWBOOK(
      "check", scratch_file("proof.aisp", LAWBOOK("decide", "E14", "E29", "--format", "aisp").out));
  assert_status(run, 0);
  assert_contains(run.out, "0 unchecked");
}

TEST(an_edit_is_made_only_if_the_invariants_still_follow) {
  assert_contains(
      LAWBOOK("aisp", "apply", EXAMPLES "more-retries.edit", EXAMPLES "budget.aisp").out,
      "retries≜5");
  assert_refuted(
      LAWBOOK("aisp", "apply", changed("more-retries.edit", "≜5", "≜7"), EXAMPLES "budget.aisp"),
      "retries*timeout≤60");
}

TEST(a_mined_rubric_tells_its_examples_apart) {
  const char *rubric = scratch_file(
      "rubric.aisp", LAWBOOK("aisp", "rubric", "--mine", EXAMPLES "replies.jsonl").out);
  assert_status(LAWBOOK("aisp", "rubric", rubric, scratch_file("good.txt", "Now the tests pass.")),
                0);
  assert_contains(LAWBOOK("aisp", "rubric", rubric, scratch_file("bad.txt", "It SHOULD work.")).out,
                  "rejected");
}

TEST(the_gate_answers_prose_with_a_request_that_passes_it) {
  const Run run = LAWBOOK_WITH_INPUT("Please do the thing.", "aisp", "gate", "-");
  assert_status(run, 1);
  assert_contains(run.out, "header-missing");
  assert_status(LAWBOOK_WITH_INPUT(run.out, "aisp", "gate", "-"), 0);
}

TEST(a_pipeline_has_a_state_for_each_hop_and_an_adapter_is_bound_in_turn) {
  const Run run = LAWBOOK("aisp", "bind", EXAMPLES "scorer.aisp", EXAMPLES "ranker.aisp",
                          EXAMPLES "publisher.aisp");
  assert_contains(run.out, "may drop: score≤100");
  assert_contains(run.out, "rank = 11");
  const char *adapter =
      scratch_file("adapter.aisp", "𝔸5.1.top@2027-01-04\n⟦Ω⟧{Pre≜rank≥1;Post≜rank≥1∧rank≤10}"
                                   "⟦Σ⟧{rank:ℤ;Type≜Rank→Rank;Sock≜{ranks}}⟦Γ⟧{Logic≜⊤}⟦Λ⟧{}⟦Ε⟧⟨⟩");
  assert_contains(LAWBOOK("aisp", "bind", EXAMPLES "ranker.aisp", EXAMPLES "publisher.aisp",
                          "--proposer", text_format(test_arena(), "cat '%s'", adapter).data)
                      .out,
                  "binds with 3 and 3");
}

enum {
  DOMAIN = 4
};

// A formula over a and b, with a bit for each of their values at which it holds.
typedef struct {
  const char *text;
  uint32_t truths;
} Formula;

static Formula random_formula(Random *random, int depth) {
  const uint32_t shape = random_below(random, 3), bound = random_below(random, DOMAIN);
  if (depth) {
    const Formula left = random_formula(random, depth - 1),
                  right = random_formula(random, (int)random_below(random, (uint32_t)depth));
    const uint32_t truths[] = {left.truths & right.truths, left.truths | right.truths,
                               ~left.truths | right.truths};
    return (Formula){text_format(test_arena(), "(%s%s%s)", left.text,
                                 (const char *[]){"∧", "∨", "⇒"}[shape], right.text)
                         .data,
                     truths[shape] & 0xffff};
  }
  Formula atom = {
      .text = text_format(test_arena(), "%s%u", (const char *[]){"a≤", "b>", "a+b="}[shape], bound)
                  .data};
  for (uint32_t a = 0; a < DOMAIN; a++)
    for (uint32_t b = 0; b < DOMAIN; b++)
      atom.truths |= (uint32_t)(bool[]){a <= bound, b > bound, a + b == bound}[shape]
                     << (a * DOMAIN + b);
  return atom;
}

static const char *contract(const char *name, Formula condition, Formula logic, uint32_t socket,
                            uint32_t type) {
  return scratch_file(name, text_format(test_arena(),
                                        "𝔸5.1.c@2027-01-04\n⟦Ω⟧{Pre≜%s;Post≜%s}⟦Σ⟧{a:Fin 4;b:Fin "
                                        "4;Type≜T%u;Sock≜{s%u}}⟦Γ⟧{Logic≜%s}⟦Λ⟧{}⟦Ε⟧⟨⟩",
                                        condition.text, condition.text, type, socket, logic.text)
                                .data);
}

TEST(bind_agrees_with_brute_force) {
  Random random = {7};
  size_t seen[4] = {};
  for (int i = 0; i < 120; i++) {
    const Formula post = random_formula(&random, 1), pre = random_formula(&random, 2);
    const Formula ours = random_formula(&random, 1), theirs = random_formula(&random, 1);
    const bool same_socket = random_below(&random, 8), same_type = random_below(&random, 8);
    const int64_t expected = !(ours.truths & theirs.truths)                             ? 0
                             : !same_socket                                             ? 1
                             : same_type && post.truths && !(post.truths & ~pre.truths) ? 3
                                                                                        : 2;
    const Run run = LAWBOOK("aisp", "bind", contract("a.aisp", post, ours, 1, 1),
                            contract("b.aisp", pre, theirs, same_socket, same_type), "--json");
    int64_t state = -1;
    json_as_integer(json_get(parse_json(run.out), "state"), &state);
    if (state != expected)
      fail_msg("%s => %s under %s and %s: %s", post.text, pre.text, ours.text, theirs.text,
               run.out);
    seen[expected]++;
  }
  assert_true(seen[0] && seen[1] && seen[2] && seen[3]);
}
