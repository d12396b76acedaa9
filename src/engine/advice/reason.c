// Every condition of up to two features is tried, and the best are chosen greedily.
#include "engine/advice/reason.h"

typedef struct {
  Condition condition;
  uint64_t *laws;    // that meet it
  uint64_t *ever[2]; // the goals that some of them is known not to imply, and to imply
  size_t parts[2];   // the conditions that drop one of its features
  size_t size;
} Family;

typedef VEC(Family) Families;

typedef struct {
  Reason reason;
  const Family *hypothesis, *goal;
} Candidate;

typedef VEC(Candidate) Candidates;

static BitMatrix answers(const Projection *projection, bool holds) {
  return holds ? projection->implies : projection->refuted;
}

static Family family_of(Arena *arena, const Projection *projection, const uint32_t *features,
                        Condition condition) {
  const size_t words = projection->implies.words;
  Family family = {condition, NEW_ARRAY(arena, uint64_t, words),
                   .ever = {NEW_ARRAY(arena, uint64_t, words), NEW_ARRAY(arena, uint64_t, words)}};
  for (uint32_t law = 0; law < projection->set->count; law++) {
    if ((features[law] & (condition.has | condition.lacks)) != condition.has)
      continue;
    bits_add(family.laws, law);
    family.size++;
    for (int holds = 0; holds < 2; holds++)
      bits_unite(family.ever[holds], matrix_row(answers(projection, holds), law), words);
  }
  return family;
}

// The empty condition, then those of one feature, then those of two.
static Families all_families(Arena *arena, const Projection *projection) {
  uint32_t *features = NEW_ARRAY(arena, uint32_t, projection->set->count);
  for (uint32_t law = 0; law < projection->set->count; law++)
    features[law] = law_features(&projection->set->laws[law]);
  Families families = {};
  vec_push(arena, &families, family_of(arena, projection, features, (Condition){}));
  for (uint32_t i = 0; i < FEATURE_COUNT; i++) {
    vec_push(arena, &families, family_of(arena, projection, features, (Condition){.has = 1U << i}));
    vec_push(arena, &families,
             family_of(arena, projection, features, (Condition){.lacks = 1U << i}));
  }
  for (size_t a = 1; a <= 2 * FEATURE_COUNT; a++)
    for (size_t b = a + 1 + a % 2; b <= 2 * FEATURE_COUNT; b++) {
      const Condition left = families.items[a].condition, right = families.items[b].condition;
      Family both = family_of(arena, projection, features,
                              (Condition){left.has | right.has, left.lacks | right.lacks});
      both.parts[0] = a;
      both.parts[1] = b;
      vec_push(arena, &families, both);
    }
  return families;
}

static bool has_no_exception(const Family *hypothesis, const Family *goal, bool holds,
                             size_t words) {
  return !bits_meet(hypothesis->ever[!holds], goal->laws, words);
}

static bool is_minimal(Families families, const Family *hypothesis, const Family *goal, bool holds,
                       size_t words) {
  for (size_t i = 0; i < 2; i++)
    if ((hypothesis > families.items &&
         has_no_exception(&families.items[hypothesis->parts[i]], goal, holds, words)) ||
        (goal > families.items &&
         has_no_exception(hypothesis, &families.items[goal->parts[i]], holds, words)))
      return false;
  return true;
}

// The pairs with the candidate's features and answer, less those in `covered`, which may be empty.
static uint64_t count_pairs(const Projection *projection, const Candidate *candidate,
                            BitMatrix covered) {
  const BitMatrix known = answers(projection, candidate->reason.holds);
  uint64_t count = 0;
  BITS_EACH (law, candidate->hypothesis->laws, known.words)
    for (size_t i = 0; i < known.words; i++)
      count += (uint64_t)__builtin_popcountll(matrix_row(known, law)[i] & candidate->goal->laws[i] &
                                              ~(covered.bits ? matrix_row(covered, law)[i] : 0));
  return count;
}

// What a candidate adds only shrinks, so a stale count is an upper bound.
static Candidate *best_of(const Projection *projection, Candidates candidates, BitMatrix covered) {
  for (Candidate *counted = NULL;;) {
    Candidate *best = NULL;
    VEC_EACH (candidate, candidates)
      if (candidate->reason.fresh > (best ? best->reason.fresh : 0))
        best = candidate;
    if (!best || best == counted)
      return best;
    best->reason.fresh = count_pairs(projection, best, covered);
    counted = best;
  }
}

Reasons reasons_find(Arena *arena, const Projection *projection, size_t most) {
  const size_t words = projection->implies.words;
  const Families families = all_families(arena, projection);
  Candidates candidates = {};
  VEC_EACH (hypothesis, families)
    VEC_EACH (goal, families)
      for (int holds = 0; holds < 2; holds++)
        if (has_no_exception(hypothesis, goal, holds, words) &&
            is_minimal(families, hypothesis, goal, holds, words))
          vec_push(arena, &candidates,
                   (Candidate){{hypothesis->condition, goal->condition, holds,
                                .fresh = hypothesis->size * goal->size},
                               hypothesis,
                               goal});
  const BitMatrix covered = {NEW_ARRAY(arena, uint64_t, words * projection->set->count), words};
  Reasons reasons = {};
  for (Candidate *best;
       reasons.count < most && (best = best_of(projection, candidates, covered));) {
    best->reason.coverage = count_pairs(projection, best, (BitMatrix){});
    best->reason.open = best->hypothesis->size * best->goal->size - best->reason.coverage;
    vec_push(arena, &reasons, best->reason);
    BITS_EACH (law, best->hypothesis->laws, words)
      bits_unite(matrix_row(covered, law), best->goal->laws, words);
  }
  return reasons;
}

static void write_condition(Buffer *out, const char *subject, Condition condition) {
  const char *lead = subject;
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if ((condition.has | condition.lacks) >> feature & 1) {
      buffer_printf(out, "%s %s", lead, feature_phrase(feature, condition.has >> feature & 1));
      lead = " and";
    }
  if (lead == subject)
    buffer_printf(out, "%s is any law", subject);
}

void reason_write(Buffer *out, const Reason *reason) {
  write_condition(out, reason->holds ? "True when the hypothesis" : "False when the hypothesis",
                  reason->hypothesis);
  write_condition(out, ", and the goal", reason->goal);
  buffer_add_byte(out, '.');
}
