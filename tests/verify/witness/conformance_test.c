// The seven points that make an implementation of the grammar conformance protocol conformant.
#include "support/os/file.h"
#include "tests/support/harness.h"

#define ORDER "examples/grammar/order.json"
#define SCHEMA "examples/grammar/order.schema.json"
#define INVARIANTS "examples/grammar/order.invariants.aisp"

static const char *witness_of_order(const char *name) {
  const char *path = scratch_path(name);
  assert_status(
      LAWBOOK("check", ORDER, "--grammar", SCHEMA, "--invariants", INVARIANTS, "--witness", path),
      0);
  return path;
}

static const Json *root_of(const char *bundle) {
  return json_at(json_get(parse_json(LAWBOOK("verify", bundle, "--json").out), "roots"), 0);
}

TEST(the_same_check_gives_the_same_content_addressed_claim) {
  const Json *first = root_of(witness_of_order("a.proof")),
             *second = root_of(witness_of_order("b.proof"));
  assert_field(json_get(first, "claim"), "kind", "GrammarConformanceBodyClaim");
  assert_field(first, "cid", json_as_text(json_get(second, "cid")).data);
}

TEST(a_witness_is_a_truth_discharge_of_grammar_conformance) {
  const Json *root = root_of(witness_of_order("a.proof"));
  assert_field(root, "kind", "TruthDischargeWitness");
  assert_field(root, "claim_kind", "grammar-conformance");
}

TEST(the_claim_names_all_that_it_rests_on) {
  static const char *const fields[] = {"subjectBodyCid",  "grammarCid",          "parserCid",
                                       "invariantSetCid", "invariantCheckerCid", "policyCid"};
  const Json *claim = json_get(root_of(witness_of_order("a.proof")), "claim");
  for (size_t i = 0; i < COUNT_OF(fields); i++)
    assert_true(text_starts_with(json_as_text(json_get(claim, fields[i])), "blake3-512:"));
  assert_true(json_length(json_get(claim, "inputCids")) >= COUNT_OF(fields));
}

static void assert_refused(const char *body, const char *policy, const char *reason) {
  const char *path = scratch_path("refusal.proof");
  const Run run =
      LAWBOOK("check", scratch_file("body.json", body), "--grammar", SCHEMA, "--invariants",
              INVARIANTS, "--witness", path, "--json", policy ? "--policy" : NULL,
              policy ? scratch_file("policy.json", policy) : NULL);
  assert_int_not_equal(run.status, 0);
  assert_contains(run.out, reason);
  assert_int_not_equal(LAWBOOK("verify", path).status, 0);
}

TEST(every_failure_is_a_refusal) {
  assert_refused("{}", NULL, "GRAMMAR_REJECTED");
  assert_refused("{", NULL, "GRAMMAR_REJECTED");
  assert_refused("{\"id\": \"NL-1\", \"lines\": [{\"item\": \"a\", \"count\": 2, \"price\": 1}], "
                 "\"total\": 1}",
                 NULL, "INVARIANT_VIOLATED");
  assert_refused(contents_of(ORDER).data, "{\"fuel\": 1}", "FUEL_EXHAUSTED");
}

TEST(the_core_verifier_links_no_parser) {
  const char *core = text_format(test_arena(), "%s-verify", lawbook_program).data;
  assert_status(run_program("", (const char *[]){core, witness_of_order("a.proof"), NULL}), 0);
  assert_true(text_contains(contents_of(lawbook_program), "two schemas have the identifier"));
  assert_false(text_contains(contents_of(core), "two schemas have the identifier"));
}

TEST(a_parent_claim_relies_on_a_witness) {
  const char *child = witness_of_order("child.proof"), *parent = scratch_path("parent.proof");
  assert_status(
      LAWBOOK("check", ORDER, "--grammar", SCHEMA, "--requires", child, "--witness", parent), 0);
  assert_contains(LAWBOOK("verify", parent, "--json").out,
                  json_as_text(json_get(root_of(child), "cid")).data);
  assert_status(LAWBOOK("replay", parent), 0);
}

TEST(our_own_records_conform_as_an_ordinary_claim) {
  const char *ours = witness_of_order("ours.proof"), *about = scratch_path("about.proof");
  assert_status(LAWBOOK("check", ours, "--grammar", "gcp-claim", "--witness", about), 0);
  assert_field(root_of(about), "claim_kind", "grammar-conformance");
  assert_status(LAWBOOK("check", ORDER, "--grammar", "gcp-claim"), 1);
}

TEST(the_grammars_of_the_neighbouring_protocols_ship) {
  assert_status(LAWBOOK("check", "--grammar", "CheckerMemento"), 0);
  assert_contains(LAWBOOK("check", scratch_file("plan.json", "{\"kind\": \"RealizerPlan\"}"),
                          "--grammar", "RealizerPlan")
                      .err,
                  "schemaVersion");
}
