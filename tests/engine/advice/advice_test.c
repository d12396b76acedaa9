// The advisory layers steer and explain, and never touch truth.
#include <math.h>

#include "engine/advice/agent.h"
#include "engine/advice/memory.h"
#include "engine/advice/proposal.h"
#include "engine/advice/telemetry.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/equations/curriculum.h"
#include "engine/world/session.h"
#include "language/algebra/numbering.h"
#include "propose/prove/shorten.h"
#include "tests/support/harness.h"
#include "tests/support/search_harness.h"

static const char *book;

#define ADVISED(...) LAWBOOK("--book", book, __VA_ARGS__)

static const char *random_problems(const char *name, uint64_t seed, int count) {
  Random random = {seed};
  Buffer lines = {.arena = test_arena()};
  for (int i = 0; i < count; i++) {
    const uint32_t hypothesis = 2 + random_below(&random, 409);
    buffer_printf(&lines, "E%u => E%u\n", hypothesis, 2 + random_below(&random, 409));
  }
  return scratch_file(name, buffer_text(&lines).data);
}

static void train(const char *name) {
  book = scratch_path(name);
  assert_status(
      ADVISED("decide", random_problems("training.txt", 1, 300), "--brief", "--jobs", "1"), 0);
}

static const char *field_of(Run run, size_t line, const char *field) {
  return json_as_text(json_get(json_at(parse_json_lines(run.out), line), field)).data;
}

static const char *first_route(const char *hypothesis, const char *schedule) {
  const Run run = ADVISED("decide", hypothesis, "x*(x*(y*z)) = x*(((y*z)*x)*((y*z)*x))",
                          "--dry-run", "--schedule", schedule, "--json");
  assert_status(run, 3);
  return json_as_text(json_get(json_at(json_get(parse_json(run.out), "plan"), 0), "route")).data;
}

TEST(an_episode_is_told_and_replayed_exactly) {
  book = scratch_path("story");
  const char *certificate =
      field_of(ADVISED("decide", "E1648", "E206", "--json"), 0, "certificate");
  assert_contains(ADVISED("show", "E1648", "E206", "--json").out, "PROMOTED_BY_VERIFIER");
  assert_contains(ADVISED("replay", certificate).out, "the episode was reproduced");
}

TEST(a_second_search_goes_on_from_the_first) {
  book = scratch_path("resumed");
  assert_status(ADVISED("decide", "E1648", "E206", "--routes", "table-2,table-3"), 3);
  assert_contains(ADVISED("decide", "E1648", "E206", "--dry-run").out,
                  "ruled out: table-3, table-2");
  assert_null(strstr(ADVISED("show", "E1648", "E206", "--json").out, "PROMOTED_BY_VERIFIER"));
}

TEST(experience_reorders_the_routes_and_a_habit_steers_once_it_is_accepted) {
  train("trained");
  assert_contains(ADVISED("learn", "tilt", "--schedule", "spectral", "--json").out, "\"share\"");
  const Json *habits = parse_json_lines(ADVISED("learn", "habits", "--json").out);
  const char *hypothesis = "x*(x*y) = x*((y*x)*(y*x))";
  assert_true(json_length(habits) > 0);
  assert_string_equal(first_route(hypothesis, "fixed"), "completion");
  assert_string_not_equal(first_route(hypothesis, "lite"), "completion");

  lawbook_session *session = lawbook_open(&(lawbook_settings){.book = book});
  const Claim claim = parse_claim("x*(x*y) = x*((y*x)*(y*x)) => x = x");
  const Text fields = text_format(
      test_arena(), "{\"basin\": %d, \"route\": \"table-4\", \"round\": 3}", claim_basin(&claim));
  const Json habit = proposal_offer(session_book(session), test_arena(), "habit", fields, fields,
                                    *parse_json(fields.data));
  lawbook_close(session);
  assert_string_equal(first_route(hypothesis, "fixed"), "completion");
  assert_status(ADVISED("review", "accept", json_as_text(json_get(&habit, "id")).data), 0);
  assert_string_equal(first_route(hypothesis, "fixed"), "table-4");
}

static bool scramble(void *context, Text key, Text value) {
  static const float floats[] = {NAN, INFINITY, -1, 1e38F, 1e-38F, 3};
  Book *open = ((void **)context)[0];
  Random *random = ((void **)context)[1];
  char *bytes = arena_copy(test_arena(), value.data, value.size);
  for (size_t n = value.size / 24; n > 0; n--) {
    const size_t at = random_below(random, (uint32_t)value.size - 3) & ~3U;
    if (*bytes != '{')
      memcpy(bytes + at, &floats[random_below(random, COUNT_OF(floats))], sizeof(float));
    else if (bytes[at] >= '0' && bytes[at] <= '9')
      bytes[at] = (char)('0' + random_below(random, 10));
  }
  shelf_put(open, ((void **)context)[2], key, (Text){bytes, value.size});
  return true;
}

static void scramble_advice(uint64_t seed) {
  lawbook_session *session = lawbook_open(&(lawbook_settings){.book = book});
  ShelfNames names = {};
  Random random = {seed};
  assert_true(shelf_names(session_book(session), test_arena(), &names, test_diagnostics()));
  VEC_EACH (name, names)
    assert_true(shelf_scan(session_book(session), *name, TEXT(""), scramble,
                           (void *[]){session_book(session), &random, (void *)*name},
                           test_diagnostics()));
  lawbook_close(session);
}

TEST(hostile_advice_changes_no_verdict_but_to_open) {
  train("hostile");
  ADVISED("agents", "run", random_problems("hunted.txt", 2, 100), "--epochs", "8", "--stake",
          "2000");
  const Json *proposals = parse_json_lines(ADVISED("learn", "habits", "--json").out);
  for (size_t i = 0; i < json_length(proposals); i++)
    ADVISED("review", "accept", json_as_text(json_get(json_at(proposals, i), "id")).data);
  for (uint64_t seed = 3; seed < 7; seed++) {
    const char *problems = random_problems("unseen.txt", seed, 60);
    ADVISED("decide", problems, "--routes", "table-2");
    scramble_advice(seed);
    const Run plain = LAWBOOK("decide", problems, "--no-book", "--json");
    const Run advised = ADVISED("decide", problems, "--json", "--timeout", "0.2", "--schedule",
                                seed % 2 ? "lite" : "spectral");
    for (size_t i = 0; i < 60; i++)
      if (strcmp(field_of(advised, i, "verdict"), "open") != 0)
        assert_string_equal(field_of(advised, i, "verdict"), field_of(plain, i, "verdict"));
    assert_status(ADVISED("agents", "--all"), 0);
    assert_in_range(ADVISED("agents", "run", problems, "--epochs", "2", "--stake", "2000").status,
                    0, 3);
  }
}

TEST(any_setting_of_any_route_proposes_only_what_the_kernel_accepts) {
  Random random = {4};
  for (const RouteFamily *const *family = route_families; *family; family++)
    for (int i = 0; (*family)->settings[0].name && i < 40; i++) {
      Route route = (*family)->routes[random_below(&random, (uint32_t)(*family)->route_count)];
      route_settings_mutate(*family, route.settings, &random);
      const Claim claim =
          parse_claim(text_format(test_arena(), "E%d => E%d", 50 + 7 * i, 400 - 9 * i).data);
      Arena arena = {};
      Attempt attempt = {claim, &(Budget){.tick_limit = 100000}, .arena = &arena};
      if (route_applies(&route, &claim))
        route.run(&route, &attempt);
      VEC_EACH (proposal, attempt.proposals)
        assert_true(kernel_accepts(*proposal));
      arena_free(&arena);
    }
}

TEST(a_dead_agent_never_acts_and_its_certificates_outlive_its_record) {
  book = scratch_path("mortal");
  const char *hard = scratch_file("hard.txt", "E14 => E29\nE1729 => E817\n");
  assert_contains(
      ADVISED("agents", "run", hard, "--population", "0", "--stake", "5000", "--on-death", "burn")
          .out,
      "settled 1 claim");
  assert_string_equal(ADVISED("agents").out, "");
  const Run dead = ADVISED("agents", "--all", "--json");
  assert_contains(ADVISED("agents", "biography", field_of(dead, 0, "id")).out, "record is burned");
  assert_contains(
      ADVISED("agents", "run", scratch_file("easy.txt", "E4 => E3"), "--population", "0").out,
      "settled 0 claims");
  assert_string_equal(ADVISED("agents", "--all", "--json").out, dead.out);
  assert_string_equal(field_of(ADVISED("show", "E14", "E29", "--json"), 0, "verdict"), "true");
  assert_status(ADVISED("audit"), 0);
}

TEST(the_policies_of_successful_children_join_later_searches) {
  book = scratch_path("legacy");
  ADVISED("agents", "run", random_problems("hunted.txt", 8, 300), "--epochs", "6", "--stake",
          "5000", "--population", "40");
  const Json *agents = parse_json_lines(ADVISED("agents", "--json").out);
  const Json *youngest = json_at(agents, json_length(agents) - 1);
  assert_contains(ADVISED("agents", "lineage", json_as_text(json_get(youngest, "id")).data).out,
                  "generation 0");
  assert_status(ADVISED("decide", "E677", "E255", "--finite", "--timeout", "2"), 3);
  assert_contains(ADVISED("show", "E677", "E255").out, AGENT_MARK);
}

TEST(the_audit_finds_advice_that_claims_truth) {
  book = scratch_path("drift");
  lawbook_session *session = lawbook_open(&(lawbook_settings){.book = book});
  memory_keep(session_book(session), test_arena(),
              &(EpisodeRecord){{.claim = parse_claim("E3 => E43")}, .certificate = TEXT("forged")});
  agent_save(session_book(session),
             &(Agent){"ghost", .state = AGENT_SEALED, .last_acted = 9, .died = 3});
  lawbook_close(session);
  const Run run = ADVISED("audit");
  assert_status(run, 1);
  assert_contains(run.err, "every trial missed");
  assert_contains(run.err, "ghost lives on");
  assert_string_equal(field_of(ADVISED("decide", "E3", "E43", "--json"), 0, "verdict"), "false");
}

// The target itself is never searched here, so its answer can only be a stage's.
static bool curriculum_settles(const char *claim, size_t *hints) {
  const Schedule schedule = schedule_fixed(test_arena(), built_in_routes(test_arena()));
  Arena scratch = {};
  Episode target = {{.claim = parse_claim(claim)},
                    .cores = &(Cores){1, 1},
                    .diagnostics = test_diagnostics(),
                    .scratch = &scratch};
  episode_start(&target);
  episode_schedule(&target, &schedule);
  curriculum_run(&target, 4);
  const bool is_true = evidence_certificate(target.answer)->kind->conclusion == CONCLUDES_TRUE;
  assert_true(
      claim_variant(test_arena(), &evidence_certificate(target.answer)->claim, &target.task.claim));
  *hints = target.task.hint_count;
  episode_free(&target);
  arena_free(&scratch);
  return is_true;
}

TEST(a_curriculum_carries_models_lemmas_and_mirrored_proofs_to_its_target) {
  size_t hints;
  assert_false(curriculum_settles("E43 => E4512", &hints));
  assert_true(curriculum_settles("E1689 => E2", &hints));
  assert_true(curriculum_settles("E1689 => E4512", &hints) && hints > 0);
}

static const Term *first_leaf(const Term *term) {
  return term->is_variable ? term : first_leaf(term->arguments[0]);
}

TEST(the_rule_about_the_first_variable_is_found_with_its_exact_coverage) {
  book = scratch_path("mapped");
  assert_status(ADVISED("map", "--order", "3", "--jobs", "1"), 0);
  const Laws laws = laws_up_to_order(test_arena(), 3);
  size_t same = 0;
  VEC_EACH (law, laws)
    same += term_equal(first_leaf(law->conclusion.left), first_leaf(law->conclusion.right));
  assert_contains(ADVISED("learn", "reasons", "--order", "3").out,
                  text_format(test_arena(),
                              "False when the hypothesis starts both sides with the same variable, "
                              "and the goal starts its sides "
                              "with different variables. It covers %zu pairs",
                              same * (laws.count - same))
                      .data);
}

TEST(a_mapped_book_is_explained) {
  book = scratch_path("mapped");
  assert_status(ADVISED("map", "--order", "3", "--jobs", "1"), 0);
  assert_contains(ADVISED("learn", "analogy", "E4", "E5", "--order", "3").out, "mirror image");
  assert_contains(ADVISED("learn", "roles", "x = (x*x)*(x*x)").out, "it is an involution");
  assert_contains(ADVISED("learn", "structures").out, "quasigroup");
  assert_contains(ADVISED("learn", "digest").out, "is a lemma of");
  assert_contains(ADVISED("learn", "value", "--order", "4", "--top", "1", "--json").out,
                  "reach_if_true");
}

TEST(isomorphic_models_open_a_review_task_and_are_not_merged) {
  static const char *const twins[][3] = {{"E43", "E3", "[[0,0],[0,0]]"},
                                         {"E46", "E4", "[[1,1],[1,1]]"}};
  const char *bundle = scratch_path("twin.proof");
  for (size_t i = 0; i < COUNT_OF(twins); i++) {
    book = scratch_path(twins[i][0]);
    const Text proposer = text_format(test_arena(), "echo '{\"table\": %s}'", twins[i][2]);
    assert_status(ADVISED("decide", twins[i][0], twins[i][1], "--routes", "table-1", "--proposer",
                          proposer.data),
                  0);
    assert_status(ADVISED(i ? "import" : "export", bundle), 0);
  }
  const Run before = ADVISED("show");
  assert_contains(ADVISED("learn", "duplicates").out, "isomorphic");
  assert_contains(ADVISED("review").out, "duplicate");
  assert_string_equal(ADVISED("show").out, before.out);
}

TEST(a_shortened_proof_still_checks) {
  const Certificate *proof = found_by("completion", "E650 => E448");
  const Certificate *shorter =
      checked(proof_shorten(test_arena(), proof, &(Budget){.tick_limit = 30000000}, 0));
  assert_true(proof_inferences(shorter->body, 1) < proof_inferences(proof->body, 1));
}

TEST(prose_is_read_only_where_every_word_is_accounted_for) {
  static const char *const replies[][2] = {
      {"Is every commutative, idempotent magma associative?", "no"},
      {"Every band is flexible.", "yes"},
      {"Does x*y = x imply idempotence?", "yes"},
      {"If x*y = y*x, then the operation is flexible.", "yes"},
      {"Is there a semigroup that is not commutative?", "yes"},
      {"Every magma with x = y*(x*y) is cancellative.", "yes"},
      {"Is every commutative or idempotent magma flexible?", NULL},
      {"Not every band is flexible.", NULL},
      {"Most magmas are commutative.", NULL},
  };
  for (size_t i = 0; i < COUNT_OF(replies); i++) {
    const Run run = LAWBOOK("intake", replies[i][0], "--json");
    const char *reply = field_of(run, 0, "under_this_reading");
    assert_string_equal(field_of(run, 0, "boundary"), "advisory");
    assert_string_equal(reply ? reply : replies[i][0],
                        replies[i][1] ? replies[i][1] : replies[i][0]);
    assert_status(run, reply ? 0 : 3);
  }
  const Run mixed =
      LAWBOOK("intake",
              scratch_file("notes.txt",
                           "Birds fly. Bands are idempotent.\n\ntheorem t : 1.0 = 1.0 := rfl\n"),
              "--json");
  assert_string_equal(field_of(mixed, 0, "world"), "prose");
  assert_string_equal(field_of(mixed, 1, "world"), "equations");
  assert_string_equal(field_of(mixed, 2, "world"), "lean");
}
