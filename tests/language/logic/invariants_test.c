// Invariants over a body, among them the five examples of the protocol's section 7.
#include "tests/support/harness.h"

#include "language/logic/invariants.h"
#include "language/logic/proofir.h"

#define SORT(name) "{\"kind\":\"primitive\",\"name\":\"" name "\"}"
#define VAR(name) "{\"kind\":\"var\",\"name\":\"" name "\"}"
#define CONST(sort, value) "{\"kind\":\"const\",\"sort\":" SORT(sort) ",\"value\":" value "}"
#define STRING(text) CONST("String", "\"" text "\"")
#define CTOR(name, args) "{\"kind\":\"ctor\",\"name\":\"" name "\",\"args\":[" args "]}"
#define ATOM(name, a, b) "{\"kind\":\"atomic\",\"name\":\"" name "\",\"args\":[" a "," b "]}"
#define IMPLIES(a, b) "{\"kind\":\"implies\",\"operands\":[" a "," b "]}"
#define FOR_ALL(name, body)                                                                        \
  "{\"kind\":\"forall\",\"name\":\"" name "\",\"sort\":" SORT("Json") ",\"body\":" body "}"
#define FOR_EACH(name, domain, body) FOR_ALL(name, IMPLIES(ATOM("member", VAR(name), domain), body))
#define FIELD(record, key) CTOR("field", record "," STRING(key))
#define BODY(key) FIELD(VAR("body"), key)

#define EIGHT(x) x x x x x x x x
#define CID(pair) "\"blake3-512:" EIGHT(EIGHT(pair)) "\""
#define CLAIM CID("aa")
#define POLICY CID("bb")
#define VERIFIER CID("cc")
#define STRANGER CID("dd")

static const Json *resolve(void *, Text cid) {
  return json_find(parse_json("{" CLAIM ":{\"inputCids\":[" POLICY "," VERIFIER "]}," POLICY
                              ":{\"verifiers\":[" VERIFIER "]}," VERIFIER ":{}}"),
                   cid);
}

static InvariantsResult check(const char *formula, const char *body) {
  const Invariants *read =
      invariants_from_json(test_arena(), parse_json(formula), test_diagnostics());
  assert_non_null(read);
  // What is checked has also been written and read again.
  Json written = invariants_to_json(test_arena(), read);
  const Invariants *invariants = invariants_from_json(test_arena(), &written, test_diagnostics());
  assert_non_null(invariants);
  Budget budget = {.tick_limit = 1000000};
  return invariants_check(invariants, test_arena(), parse_json(body), (CidResolver){resolve, NULL},
                          &budget);
}

static void assert_holds(const char *formula, const char *body) {
  InvariantsResult result = check(formula, body);
  if (result.status != INVARIANTS_HOLD)
    fail_msg("%s", result.message.data);
}

static void assert_violated(const char *formula, const char *body, const char *shown) {
  InvariantsResult result = check(formula, body);
  assert_int_equal(result.status, INVARIANTS_VIOLATED);
  assert_contains(result.message.data, shown);
}

TEST(the_claim_is_among_the_inputs) {
  const char *formula = ATOM("member", BODY("claimBodyCid"), BODY("inputCids"));
  assert_holds(formula, "{\"claimBodyCid\":" CLAIM ",\"inputCids\":[" POLICY "," CLAIM "]}");
  assert_violated(formula, "{\"claimBodyCid\":" CLAIM ",\"inputCids\":[" POLICY "]}",
                  "body.claimBodyCid = " CLAIM ", body.inputCids = [" POLICY "]");
}

TEST(the_policy_accepts_the_verifier) {
  const char *formula =
      ATOM("member", BODY("verifierCid"), FIELD(CTOR("resolve", BODY("policyCid")), "verifiers"));
  assert_holds(formula, "{\"policyCid\":" POLICY ",\"verifierCid\":" VERIFIER "}");
  assert_violated(formula, "{\"policyCid\":" POLICY ",\"verifierCid\":" CLAIM "}", CLAIM);
  InvariantsResult lost = check(formula, "{\"policyCid\":" STRANGER ",\"verifierCid\":" CLAIM "}");
  assert_int_equal(lost.status, INVARIANTS_MISSING_REFERENCE);
  assert_contains(lost.message.data, STRANGER);
}

TEST(a_true_result_needs_a_dischargeable_kind) {
  const char *formula =
      IMPLIES(ATOM("=", BODY("result"), CONST("Bool", "true")),
              ATOM("member", BODY("claimKind"), CTOR("set", STRING("grammar-conformance"))));
  assert_holds(formula, "{\"result\":true,\"claimKind\":\"grammar-conformance\"}");
  assert_holds(formula, "{\"result\":false}");
  assert_violated(formula, "{\"result\":true,\"claimKind\":\"rumour\"}", "\"rumour\"");
}

TEST(no_field_stands_outside_the_signature) {
  const char *formula =
      FOR_EACH("key", CTOR("keys", VAR("body")),
               ATOM("member", VAR("key"),
                    CTOR("set", STRING("envelope") "," STRING("header") "," STRING("metadata"))));
  assert_holds(formula, "{\"envelope\":{},\"header\":{},\"metadata\":{}}");
  assert_violated(formula, "{\"envelope\":{},\"trusted\":true}", "key = \"trusted\"");
}

TEST(every_referenced_cid_is_reachable) {
  const char *formula = FOR_EACH("cid", CTOR("cids", VAR("body")),
                                 ATOM("member", VAR("cid"), CTOR("reachable", BODY("inputCids"))));
  assert_holds(formula, "{\"inputCids\":[" CLAIM "],\"deep\":[{\"by\":" VERIFIER "}]}");
  assert_violated(formula, "{\"inputCids\":[" POLICY "],\"by\":" VERIFIER "}", "cid = " VERIFIER);
  assert_violated(formula, "{\"inputCids\":[" STRANGER "]}", "cid = " STRANGER);
}

TEST(arithmetic_is_exact) {
  const char *formula = ATOM("=", CTOR("sum", BODY("parts")), BODY("total"));
  assert_holds(formula, "{\"parts\":[0.1,0.2],\"total\":3e-1}");
  assert_holds(formula, "{\"parts\":[9223372036854775807,1],\"total\":9223372036854775808}");
  assert_violated(formula, "{\"parts\":[-1e-30,-1],\"total\":-1}",
                  "-1.000000000000000000000000000001");
}

TEST(a_missing_field_fails_even_under_negation) {
  assert_violated("{\"kind\":\"not\",\"operands\":[" ATOM("=", BODY("role"), STRING("root")) "]}",
                  "{}", "body.role is undefined: there is no such field");
  assert_violated(FOR_EACH("x", BODY("items"), "true"), "{}", "body.items is undefined");
}

TEST(what_cannot_be_evaluated_fails_closed) {
  assert_int_equal(check(FOR_ALL("x", ATOM("=", VAR("x"), VAR("x"))), "{}").status,
                   INVARIANTS_UNSUPPORTED);
  assert_int_equal(check(IMPLIES("false", ATOM("membr", VAR("body"), VAR("body"))), "{}").status,
                   INVARIANTS_UNSUPPORTED);
  assert_int_equal(check("true", "1e999999999").status, INVARIANTS_UNSUPPORTED);
  const char *endless = ATOM("matches", VAR("body"), STRING("^(a+)+$"));
  assert_int_equal(check(endless, "\"" EIGHT(EIGHT("a")) "!\"").status, INVARIANTS_OUT_OF_FUEL);
}

TEST(comparing_two_lists_takes_nearly_linear_fuel) {
  Buffer list = {.arena = test_arena()};
  for (int i = 0; i < 20000; i++)
    buffer_printf(&list, "%s%d", i ? "," : "", i);
  const char *items = buffer_text(&list).data;
  assert_holds(FOR_EACH("x", BODY("a"), ATOM("member", VAR("x"), BODY("b"))),
               text_format(test_arena(), "{\"a\":[%s],\"b\":[%s]}", items, items).data);
}

TEST(malformed_formulas_are_refused) {
  const char *const texts[] = {
      "3",
      VAR("body"),
      "{\"kind\":\"and\",\"operands\":[true]}",
      "{\"kind\":\"not\",\"operands\":[true],\"extra\":1}",
      "{\"kind\":\"atomic\",\"name\":\"=\",\"args\":[]}",
      ATOM("=", CONST("Int", "1.5"), VAR("body")),
  };
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    Diagnostics *diagnostics = test_diagnostics();
    assert_null(invariants_from_json(test_arena(), parse_json(texts[i]), diagnostics));
    assert_string_equal(diagnostics_error(diagnostics)->code, "proofir");
  }
}

TEST(published_formulas_and_sorts_survive_a_round_trip) {
  Arena *arena = test_arena();
  const char *const formulas[] = {"sugar/proofir/eq_atomic.json",
                                  "sugar/proofir/pattern1_bounded_loop.json"};
  const Expr *formula = NULL;
  for (size_t i = 0; i < COUNT_OF(formulas); i++) {
    const Json *json = parse_json(contents_of(data_path(formulas[i])).data);
    formula = proofir_read_formula(arena, json, test_diagnostics());
    assert_non_null(formula);
    Json written = proofir_write_formula(arena, formula);
    Value before;
    Value after;
    assert_true(value_from_json(arena, json, &before));
    assert_true(value_from_json(arena, &written, &after));
    assert_int_equal(value_compare(before, after), 0);
  }
  Evaluator evaluator = {.arena = arena, .budget = &(Budget){}, .model = &(Model){}};
  assert_int_equal(evaluate_formula(&evaluator, formula), TRUTH_TRUE);

  const Json *json = parse_json(contents_of(data_path("sugar/proofir/sort-dependent.json")).data);
  const Sort *sort = proofir_read_sort(arena, json, test_diagnostics());
  Json written = proofir_write_sort(arena, sort);
  assert_true(sort_equal(sort, proofir_read_sort(arena, &written, test_diagnostics())));
}
