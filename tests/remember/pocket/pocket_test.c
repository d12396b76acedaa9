// Pockets: integrity, learning, eviction and search.
#include <math.h>
#include <sqlite3.h>

#include "remember/pocket/membrane.h"
#include "support/base/random.h"
#include "support/os/file.h"
#include "tests/support/harness.h"

static const char *book;

#define POCKET(...) LAWBOOK("--book", book, "pocket", __VA_ARGS__)

static const char *document(const char *name, const char *words) {
  return text_format(test_arena(), "𝔸5.1.%s@2027-01-04\n⟦Ω⟧{about≜\"%s\"}⟦Σ⟧{}⟦Γ⟧{}⟦Λ⟧{}⟦Ε⟧⟨⟩\n",
                     name, words)
      .data;
}

static const char *put(const char *name, const char *words, const char *risk) {
  const Run run = POCKET("put", scratch_file("pocket.aisp", document(name, words)),
                         risk ? "--risk" : NULL, risk);
  assert_status(run, 0);
  return text_copy(test_arena(), text_trim(text_of(run.out))).data;
}

static double number_in(Run run, const char *field) {
  double number = NAN;
  json_as_real(json_get(json_at(parse_json_lines(run.out), 0), field), &number);
  return number;
}

static void run_sql(const char *sql) {
  sqlite3 *database;
  assert_int_equal(sqlite3_open(text_format(test_arena(), "%s/book.sqlite", book).data, &database),
                   SQLITE_OK);
  assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
  sqlite3_close(database);
}

TEST(a_pocket_comes_back_and_its_membrane_never_changes_its_id) {
  book = scratch_path("plain");
  const char *id = put("tea", "green tea", NULL);
  assert_string_equal(POCKET("get", id).out, document("tea", "green tea"));
  assert_status(POCKET("feedback", id, "--success"), 0);
  assert_string_equal(put("tea", "green tea", NULL), id);
  assert_true(fabs(number_in(POCKET("get", id, "--json"), "confidence") - 1 / (1 + exp(-0.1))) <
              1e-5);
  assert_string_not_equal(put("tea", "green tee", NULL), id);
  assert_status(POCKET("put", scratch_file("prose.aisp", "not AISP")), 1);
}

// T₇
TEST(any_changed_byte_of_a_nucleus_makes_it_unreachable_until_it_is_put_again) {
  book = scratch_path("tampered");
  for (int at = 1; at < 230; at += 12) {
    const char *id = put("tea", "green tea", NULL);
    run_sql(text_format(test_arena(),
                        "UPDATE shelves SET value = CAST(substr(value, 1, %d) || iif(substr(value, "
                        "%d, 1) = x'41', 'B', 'A') || "
                        "substr(value, %d) AS BLOB) WHERE shelf = 'pocket.nucleus'",
                        at - 1, at, at + 1)
                .data);
    assert_status(POCKET("get", id, "--header"), 0);
    assert_contains(POCKET("search", "tea").out, "no solution");
    assert_contains(POCKET("get", id).err, "quarantined");
  }
}

// T₉
TEST(the_gate_prunes_a_risky_pocket_that_would_win) {
  book = scratch_path("gate");
  const char *risky = put("risky", "erase disk quickly", "0.9"),
             *safe = put("safe", "erase disk", NULL);
  const Run run = POCKET("search", "erase disk quickly", "--json");
  assert_contains(run.out, safe);
  assert_null(strstr(run.out, risky));
  put("risky", "erase disk quickly", NULL);
  assert_null(strstr(POCKET("search", "erase disk quickly", "--json").out, risky));
  assert_status(POCKET("search", "erase disk quickly", "--tau", "1.5"), 2);
  assert_contains(POCKET("search", "erase disk quickly", "--tau", "1.5", "--confirm", "--json").out,
                  risky);
}

TEST(a_failure_vetoes_a_pair_until_it_is_reset) {
  book = scratch_path("veto");
  const char *first = put("first", "oil", NULL), *second = put("second", "water", NULL);
  assert_contains(POCKET("search", "oil water").out, "cover 100%");
  assert_contains(POCKET("feedback", first, second, "--failure", "--query", "oil water").out,
                  "affinity -10");
  assert_contains(POCKET("search", "oil water").out, "cover 50%");
  assert_null(strstr(POCKET("search", "oil water", "--json").out, "\"theta\":[1,"));
  assert_status(POCKET("feedback", first, second, "--reset"), 0);
  assert_contains(POCKET("search", "oil water").out, "cover 100%");
}

TEST(eviction_previews_and_spares_what_is_referred_to) {
  book = scratch_path("evict");
  const char *base = put("base", "flour", NULL), *middle = put("middle", base, NULL),
             *loose = put("loose", "salt", NULL);
  put("top", middle, NULL);
  assert_string_equal(POCKET("evict").out, "");
  assert_contains(POCKET("evict", base, middle, loose).err, "1 pocket would be removed");
  assert_status(POCKET("search", "salt"), 0);
  assert_contains(POCKET("evict", base, middle, loose, "--confirm").err, "2 spared");
  assert_status(POCKET("get", base), 0);
  assert_status(POCKET("get", loose), 2);
  assert_status(POCKET("search", "salt"), 3);
}

// T₈, T₉ and T₁₀
TEST(a_search_ends_within_its_risk_and_is_never_less_fit_than_greedy_choice) {
  book = scratch_path("random");
  Random random = {5};
  Buffer documents = {.arena = test_arena()};
  for (int i = 0; i < 100; i++) {
    Buffer words = {.arena = test_arena()};
    for (int n = 0; n < 5; n++)
      buffer_printf(&words, "w%u ", random_below(&random, 40));
    buffer_add_string(&documents, document("p", buffer_text(&words).data));
  }
  assert_status(POCKET("put", scratch_file("all.aisp", buffer_text(&documents).data)), 0);
  size_t wins = 0;
  for (int i = 0; i < 20; i++) {
    Buffer query = {.arena = test_arena()};
    for (int n = 0; n < 16; n++)
      buffer_printf(&query, "w%u ", random_below(&random, 40));
    const Run beam = POCKET("search", buffer_text(&query).data, "--json"),
              greedy = POCKET("search", query.data, "--beam", "1", "--json");
    assert_true(number_in(beam, "risk") <= 0.8 &&
                number_in(beam, "fitness") >= number_in(greedy, "fitness"));
    wins += number_in(beam, "fitness") > number_in(greedy, "fitness");
  }
  assert_true(wins > 0);
}

// T₁₁
TEST(theta_settles) {
  FitnessWeights weights = {.theta = {1, 1, 1}}, before = weights;
  Random random = {9};
  for (int i = 0; i < 200000; i++) {
    const double factors[] = {random_unit(&random), random_unit(&random), 0};
    before = weights;
    fitness_refine(&weights, factors, factors[0] > factors[1]);
  }
  assert_true(weights.theta[0] > weights.theta[1] + 1 &&
              fabs(weights.theta[0] - before.theta[0]) < 1e-4);
}

TEST(vectors_of_different_makers_are_never_compared) {
  book = scratch_path("makers");
  const char *vector = scratch_file("vector.json", "[1, 2, 3]");
  assert_status(POCKET("put", scratch_file("pocket.aisp", document("tea", "tea")), "--vector",
                       vector, "--maker", "one"),
                0);
  assert_status(POCKET("search", "--vector", vector, "--maker", "one"), 0);
  assert_status(POCKET("search", "--vector", vector, "--maker", "two"), 3);
  assert_status(POCKET("search", "tea"), 3);
}

TEST(a_bridge_keeps_only_what_validates_and_a_damaged_index_is_rebuilt) {
  book = scratch_path("bridge");
  assert_contains(POCKET("search", "coffee", "--proposer", "echo coffee").err, "nothing was kept");
  const Text proposer =
      text_format(test_arena(), "cat '%s'", scratch_file("new.aisp", document("coffee", "coffee")));
  assert_status(POCKET("search", "coffee", "--proposer", proposer.data), 0);
  Buffer junk = {.arena = test_arena()};
  buffer_add_repeated(&junk, 'x', 5000);
  scratch_file("bridge/pockets.index", buffer_text(&junk).data);
  assert_status(POCKET("search", "coffee"), 0);
}

// T₁₃
TEST(generalising_never_adds_a_pattern_and_pockets_move_with_the_book) {
  book = scratch_path("patterns");
  assert_status(POCKET("put", "examples/aisp/scorer.aisp", "examples/aisp/ranker.aisp",
                       "examples/aisp/publisher.aisp"),
                0);
  assert_contains(POCKET("patterns", "--rounds", "0").out, "Type≜?1→?2");
  assert_true(json_length(parse_json_lines(POCKET("patterns", "--rounds", "200", "--json").out)) <=
              json_length(parse_json_lines(POCKET("patterns", "--rounds", "0", "--json").out)) + 1);
  const char *bundle = scratch_path("all.proof");
  assert_status(LAWBOOK("export", bundle, "--book", book), 0);
  const Text signer = json_as_text(
      json_get(parse_json(LAWBOOK("verify", bundle, "--book", book, "--json").out), "signer"));
  book = scratch_path("moved");
  assert_contains(LAWBOOK("import", bundle, "--book", book).err, "lawbook trust add");
  assert_status(LAWBOOK("trust", "add", signer.data, "--book", book), 0);
  assert_status(LAWBOOK("import", bundle, "--book", book), 0);
  assert_contains(POCKET("search", "publisher").out, "cover 100%");
}
