// The kernel accepts nothing false: neither a damaged certificate, nor a sound one for another
// claim.
#include <ctype.h>

#include "language/algebra/numbering.h"
#include "support/base/random.h"
#include "tests/support/lean_harness.h"
#include "tests/support/search_harness.h"

// A claim for each family of certificates.
static const struct {
  const char *route, *claim;
} samples[] = {
    {"completion", "E14 => E29"},     {"table", "E43 => E4512"},    {"linear", "E14 => E3"},
    {"convergent", "E1523 => E2035"}, {"twisted", "E1485 => E151"}, {"extension", "E1110 => E1629"},
    {"floor", "E2538 => E1020"},      {"walk", "E2000 => E1847"},   {"tree", "E1924 => E99"},
    {"sat", "E43 => E4512"},
};

static const Certificate *sample(size_t index) {
  static const Certificate *found[COUNT_OF(samples)];
  if (!found[index])
    found[index] = found_by(samples[index].route, samples[index].claim);
  return found[index];
}

// The numbers of its laws, if it is about two numbered laws of order 4.
static bool numbers_of(const Claim *claim, int64_t *hypothesis, int64_t *goal) {
  if (claim->hypothesis_count != 1)
    return false;
  *hypothesis = law_number(claim->signature, claim->hypotheses);
  *goal = law_number(claim->signature, claim->goals);
  return MIN(*hypothesis, *goal) > 0 && MAX(*hypothesis, *goal) <= 4694;
}

static void assert_agrees_with_the_truth(const Certificate *certificate) {
  int64_t hypothesis, goal;
  if (numbers_of(&certificate->claim, &hypothesis, &goal))
    assert_int_equal(known_to_imply(hypothesis, goal),
                     certificate->kind->conclusion == CONCLUDES_TRUE);
}

// A copy with one digit changed, or NULL if that is malformed.
static const Certificate *damaged(Arena *arena, Text whole, Random *random) {
  char *bytes = (char *)text_copy(arena, whole).data;
  size_t at = random_below(random, (uint32_t)whole.size);
  while (!isdigit((unsigned char)bytes[at]))
    at = (at + 1) % whole.size;
  bytes[at] = (char)('0' + (bytes[at] - '0' + 1 + random_below(random, 2)) % 3);
  Diagnostics diagnostics = {.arena = arena};
  const Json *json = json_read(arena, (Text){bytes, whole.size}, &diagnostics);
  return json ? certificate_from_json(arena, json, &diagnostics) : NULL;
}

static Text written(const Certificate *certificate) {
  Buffer out = {.arena = test_arena()};
  const Json json = certificate_to_json(test_arena(), certificate);
  json_write(&out, &json);
  return buffer_text(&out);
}

TEST(a_damaged_certificate_is_rejected_unless_it_still_shows_a_truth) {
  Random random = {1};
  for (size_t i = 0; i < COUNT_OF(samples); i++) {
    const Text whole = written(sample(i));
    size_t rejected = 0;
    for (int trial = 0; trial < 60; trial++) {
      Arena arena = {};
      const Certificate *changed = damaged(&arena, whole, &random);
      if (changed && kernel_accepts(changed))
        assert_agrees_with_the_truth(changed);
      else
        rejected++;
      arena_free(&arena);
    }
    assert_true(rejected > 0);
  }
}

TEST(what_survives_damage_is_valid_for_lean_too) {
  Random random = {2};
  VEC(const Certificate *) survivors = {};
  for (size_t i = 0; i < 3; i++)
    for (int trial = 0; trial < 100; trial++) {
      const Certificate *changed = damaged(test_arena(), written(sample(i)), &random);
      if (changed && kernel_accepts(changed))
        vec_push(test_arena(), &survivors, changed);
    }
  assert_true(survivors.count > 0);
  assert_lean_accepts(survivors.items, survivors.count);
}

TEST(no_certificate_serves_for_a_claim_with_the_other_answer) {
  const Laws laws = laws_up_to_order(test_arena(), 4);
  Random random = {3};
  for (size_t i = 0; i < COUNT_OF(samples); i++) {
    for (int trial = 0; trial < 200; trial++) {
      Arena arena = {};
      Certificate moved = *sample(i);
      const Law **changed = trial % 2 ? &moved.claim.hypotheses : &moved.claim.goals;
      const uint32_t variables = (*changed)->variable_count;
      do
        *changed = &laws.items[random_below(&random, (uint32_t)laws.count)];
      while ((*changed)->variable_count != variables);
      const Certificate *copy = certificate_copy(&arena, &moved);
      if (copy && kernel_accepts(copy))
        assert_agrees_with_the_truth(copy);
      arena_free(&arena);
    }
  }
}

TEST(no_route_refutes_a_true_implication) {
  const char *const truths[] = {"E14 => E29", "E1648 => E1", "E168 => E1480", "E1117 => E1117"};
  for (size_t i = 1; i < COUNT_OF(samples); i++)
    for (size_t j = 0; j < COUNT_OF(truths); j++) {
      const Claim claim = parse_claim(truths[j]);
      const Certificate *proposal = proposed_by(samples[i].route, &claim, 300000);
      assert_false(proposal && kernel_accepts(proposal));
    }
}

TEST(lean_accepts_a_certificate_of_every_family) {
  const Certificate *all[COUNT_OF(samples)];
  for (size_t i = 0; i < COUNT_OF(samples); i++)
    all[i] = sample(i);
  assert_lean_accepts(all, COUNT_OF(all));
}
