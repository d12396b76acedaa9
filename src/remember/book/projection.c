// Closure over bit matrices.
#include "remember/book/projection.h"

#include "verify/kernel/kernel.h"

static size_t row_bytes(const Projection *projection) {
  return projection->implies.words * sizeof(uint64_t);
}

// Spreads the growth of one row to every law that implies it.
static void spread(Projection *projection, uint32_t grown) {
  const BitMatrix implies = projection->implies;
  vec_push(&projection->arena, &projection->waiting, grown);
  while (projection->waiting.count) {
    const uint32_t law = vec_pop(&projection->waiting);
    VEC_EACH (stronger, projection->stronger[law])
      if (bits_unite(matrix_row(implies, *stronger), matrix_row(implies, law), implies.words))
        vec_push(&projection->arena, &projection->waiting, *stronger);
  }
}

static void add_edges(Projection *projection, uint32_t hypothesis, Places goals,
                      const uint32_t *duals) {
  const BitMatrix implies = projection->implies;
  bool has_grown = false;
  VEC_EACH (place, goals) {
    const uint32_t goal = duals ? duals[*place] : *place;
    if (matrix_has(implies, hypothesis, goal))
      continue;
    vec_push(&projection->arena, &projection->stronger[goal], hypothesis);
    has_grown =
        bits_unite(matrix_row(implies, hypothesis), matrix_row(implies, goal), implies.words);
    if (matrix_has(implies, goal, hypothesis)) {
      const uint32_t follower = MAX(hypothesis, goal);
      projection->leaders[follower] = projection->leaders[MIN(hypothesis, goal)];
      bits_remove(projection->leading, follower);
    }
  }
  if (has_grown)
    spread(projection, hypothesis);
  projection->unsettled |= has_grown;
}

void projection_add_proofs(Projection *projection, uint32_t hypothesis, Places goals) {
  const uint32_t *duals = projection->set->duals;
  add_edges(projection, hypothesis, goals, NULL);
  if (duals)
    add_edges(projection, duals[hypothesis], goals, duals);
}

void projection_start(Projection *projection, const LawSet *set) {
  const size_t words = bits_words(set->count);
  *projection = (Projection){.set = set};
  Arena *arena = &projection->arena;
  projection->implies = (BitMatrix){heap_allocate(set->count * words, sizeof(uint64_t)), words};
  projection->refuted = (BitMatrix){heap_allocate(set->count * words, sizeof(uint64_t)), words};
  projection->leaders = NEW_ARRAY(arena, uint32_t, set->count);
  projection->leading = NEW_ARRAY(arena, uint64_t, words);
  projection->scratch = NEW_ARRAY(arena, uint64_t, 2 * words);
  projection->stronger = NEW_ARRAY(arena, Places, set->count);
  projection->refuted_by = NEW_ARRAY(arena, Places, set->count);
  for (uint32_t law = 0; law < set->count; law++) {
    bits_add(matrix_row(projection->implies, law), law);
    bits_add(projection->leading, law);
    projection->leaders[law] = law;
  }
  // A list may hold one law twice.
  for (uint32_t law = 0; set->places.count < set->count && law < set->count; law++) {
    uint32_t pair[] = {law, law_set_find(set, &set->laws[law])};
    add_edges(projection, pair[0], (Places){pair, 2, 2}, NULL);
    add_edges(projection, pair[1], (Places){pair, 2, 2}, NULL);
  }
}

void projection_free(Projection *projection) {
  free(projection->implies.bits);
  free(projection->refuted.bits);
  arena_free(&projection->arena);
}

static void refute_rows(Projection *projection, uint32_t tag, const uint64_t *holding,
                        const uint64_t *failing) {
  const BitMatrix refuted = projection->refuted;
  BITS_EACH (law, holding, refuted.words) {
    Places *tags = &projection->refuted_by[law];
    if (bits_unite(matrix_row(refuted, law), failing, refuted.words) &&
        (tags->count == 0 || vec_last(tags) != tag))
      vec_push(&projection->arena, tags, tag);
  }
}

// A leader comes before its followers, so one pass reaches them all.
static void add_followers(const Projection *projection, uint64_t *laws) {
  for (uint32_t law = 0; law < projection->set->count; law++)
    laws[law / WORD_BITS] |= (uint64_t)bits_has(laws, projection->leaders[law]) << law % WORD_BITS;
}

static uint64_t *duals_of(const Projection *projection, const uint64_t *laws, uint64_t *duals) {
  memset(duals, 0, row_bytes(projection));
  BITS_EACH (law, laws, projection->implies.words)
    bits_add(duals, projection->set->duals[law]);
  return duals;
}

void projection_add_model(Projection *projection, uint32_t tag, uint64_t *holding,
                          uint64_t *failing) {
  add_followers(projection, holding);
  add_followers(projection, failing);
  refute_rows(projection, tag, holding, failing);
  if (projection->set->duals)
    refute_rows(projection, tag, duals_of(projection, holding, projection->scratch),
                duals_of(projection, failing, projection->scratch + projection->implies.words));
}

// The model obeys all that its hypothesis implies, and breaks all that implies one of its goals.
static void project_pinned(Projection *projection, const Pinned *pinned) {
  uint64_t *failing = memset(projection->scratch, 0, row_bytes(projection));
  VEC_EACH (goal, pinned->goals) {
    bits_add(failing, *goal);
    vec_push(&projection->arena, &projection->waiting, *goal);
  }
  while (projection->waiting.count) {
    const uint32_t law = vec_pop(&projection->waiting);
    VEC_EACH (stronger, projection->stronger[law]) {
      if (!bits_has(failing, *stronger))
        vec_push(&projection->arena, &projection->waiting, *stronger);
      bits_add(failing, *stronger);
    }
  }
  refute_rows(projection, 0, matrix_row(projection->implies, pinned->hypothesis), failing);
}

void projection_add_refutation(Projection *projection, uint32_t hypothesis, Places goals) {
  const uint32_t *duals = projection->set->duals;
  for (int mirrored = 0; mirrored <= (duals != NULL); mirrored++) {
    Pinned pinned = {.hypothesis = mirrored ? duals[hypothesis] : hypothesis};
    VEC_EACH (place, goals) {
      const uint32_t goal = mirrored ? duals[*place] : *place;
      if (!matrix_has(projection->refuted, pinned.hypothesis, goal))
        vec_push(&projection->arena, &pinned.goals, goal);
    }
    if (pinned.goals.count == 0)
      continue;
    vec_push(&projection->arena, &projection->pinned, pinned);
    project_pinned(projection, &pinned);
  }
}

// Laws are equivalent exactly when their closed rows are equal.
static void find_classes(Projection *projection) {
  const BitMatrix implies = projection->implies;
  Arena scratch = {};
  Map firsts = {};
  for (uint32_t law = 0; law < projection->set->count; law++) {
    uint32_t *leader = &projection->leaders[law];
    if (*leader == law) {
      const uint64_t hash =
          text_hash((Text){(char *)matrix_row(implies, law), row_bytes(projection)});
      bool added;
      MapValue *first = map_insert(&scratch, &firsts, KEY_OF(hash), &added);
      if (added)
        first->number = law;
      if (matrix_has(implies, first->number, law) && matrix_has(implies, law, first->number))
        *leader = (uint32_t)first->number;
    }
    *leader = projection->leaders[*leader];
    if (*leader != law)
      bits_remove(projection->leading, law);
  }
  arena_free(&scratch);
}

void projection_settle(Projection *projection) {
  if (!projection->unsettled)
    return;
  find_classes(projection);
  VEC_EACH (pinned, projection->pinned)
    project_pinned(projection, pinned);
  projection->unsettled = false;
}

void projection_complete(Projection *projection) {
  projection_settle(projection);
  const uint32_t *leaders = projection->leaders;
  for (uint32_t law = 0; law < projection->set->count; law++) {
    projection_open(projection, law, NULL, projection->scratch);
    BITS_EACH (goal, projection->scratch, projection->implies.words)
      if (matrix_has(projection->refuted, leaders[law], leaders[goal]))
        bits_add(matrix_row(projection->refuted, law), goal);
  }
}

size_t projection_open(const Projection *projection, uint32_t hypothesis, const uint64_t *among,
                       uint64_t *open) {
  const size_t words = projection->implies.words;
  if (among) {
    memcpy(open, among, row_bytes(projection));
  } else {
    memset(open, UINT8_MAX, row_bytes(projection));
    open[words - 1] >>= words * WORD_BITS - projection->set->count;
  }
  bits_subtract(open, matrix_row(projection->implies, hypothesis), words);
  bits_subtract(open, matrix_row(projection->refuted, hypothesis), words);
  return bits_count(open, words);
}

PairCounts projection_count(const Projection *projection) {
  const uint64_t count = projection->set->count, words = count * projection->implies.words;
  PairCounts counts = {.proved = bits_count(projection->implies.bits, words),
                       .refuted = bits_count(projection->refuted.bits, words),
                       .consistent =
                           !bits_meet(projection->implies.bits, projection->refuted.bits, words)};
  counts.open = count * count - counts.proved - counts.refuted;
  return counts;
}
