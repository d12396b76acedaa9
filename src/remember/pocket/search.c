// The determinantal start, the steps, and the safety gate.
#include "remember/pocket/search.h"

#include <math.h>

enum {
  SHORT_LIST = 64
};

#define ROUNDING 1e-9

static Arena *arena_of(const PocketSearch *search) {
  return search->setting.diagnostics->arena;
}

// NULL if it is gone, or quarantined.
static const Pocket *look_up(PocketSearch *search, PocketId id) {
  bool added;
  MapValue *known = map_insert(arena_of(search), &search->known, KEY_OF(id), &added);
  if (added)
    known->pointer = pocket_find(search->setting.book, id, search->setting.diagnostics);
  const Pocket *pocket = known->constant;
  const bool is_usable = pocket && !pocket->membrane.is_quarantined &&
                         pocket->header->maker == search->setting.target->maker;
  return is_usable ? pocket : NULL;
}

// The same for the same pockets in any order.
static uint64_t beam_name(const Beam *beam) {
  return beam->parent ? beam_name(beam->parent) + text_hash(KEY_OF(beam->pocket->id)) : 0;
}

static bool passes(PocketSearch *search, const Beam *beam) {
  if (!(beam->ghost_length < beam->parent->ghost_length && 1 - beam->closeness < search->radius))
    return false;
  const bool is_safe = beam->risk <= search->most_risk + ROUNDING;
  search->too_risky += !is_safe;
  search->vetoed += beam->is_vetoed;
  return is_safe && !beam->is_vetoed;
}

static int by_closeness(const void *a, const void *b) {
  const Beam *left = *(const Beam *const *)a, *right = *(const Beam *const *)b;
  if (left->closeness != right->closeness)
    return left->closeness < right->closeness ? 1 : -1;
  return memcmp(&left->pocket->id, &right->pocket->id, sizeof(PocketId));
}

static int by_fitness(const void *a, const void *b) {
  const Beam *left = *(const Beam *const *)a, *right = *(const Beam *const *)b;
  if (fabs(left->fitness - right->fitness) > ROUNDING)
    return left->fitness < right->fitness ? 1 : -1;
  if (left->length != right->length)
    return left->length < right->length ? -1 : 1;
  return by_closeness(a, b);
}

static Beams distinct(Arena *arena, Beams beams, size_t most) {
  Beams kept = {};
  Map names = {};
  VEC_EACH (beam, beams) {
    bool added;
    const uint64_t name = beam_name(*beam);
    map_insert(arena, &names, KEY_OF(name), &added);
    if (added && kept.count < most)
      vec_push(arena, &kept, *beam);
  }
  return kept;
}

// For each beam, its extensions that pass the gate, fittest first.
static Beams *expand(PocketSearch *search, Beams beams, size_t limit) {
  Arena *arena = arena_of(search);
  Probe *probes = NEW_ARRAY(arena, Probe, beams.count);
  Beams *children = NEW_ARRAY(arena, Beams, beams.count);
  for (size_t i = 0; i < beams.count; i++)
    probes[i].semantic = beams.items[i]->ghost;
  pocket_index_scan(search->index, arena, search->setting.target->maker, probes, beams.count, limit,
                    search->jobs);
  for (size_t i = 0; i < beams.count; i++) {
    VEC_EACH (id, probes[i].nearest) {
      const Pocket *pocket = look_up(search, *id);
      const Beam *child = pocket ? beam_extend(&search->setting, beams.items[i], pocket) : NULL;
      if (child && passes(search, child))
        vec_push(arena, &children[i], child);
    }
    vec_sort(&children[i], by_fitness);
  }
  return children;
}

// Greedily the subset whose kernel of cosines, weighted by fitness, has the greatest determinant:
// each choice multiplies it by the squared length of what is outside the span of those before.
static Beams determinantal_choice(Arena *arena, Beams candidates, size_t count) {
  Beams chosen = {};
  float (*rest)[SEMANTIC_SIZE] = arena_allocate(arena, candidates.count, sizeof *rest);
  for (size_t i = 0; i < candidates.count; i++)
    memcpy(rest[i], candidates.items[i]->pocket->header->signal.semantic, sizeof *rest);
  while (chosen.count < count) {
    size_t best = SIZE_MAX;
    double best_gain = ROUNDING;
    for (size_t i = 0; i < candidates.count; i++) {
      const double quality =
          candidates.items[i]->fitness * candidates.items[i]->factors[FACTOR_SIMILARITY];
      const double gain = quality * quality * semantic_dot(rest[i], rest[i]);
      if (gain > best_gain) {
        best_gain = gain;
        best = i;
      }
    }
    if (best == SIZE_MAX)
      break;
    vec_push(arena, &chosen, candidates.items[best]);
    float axis[SEMANTIC_SIZE];
    memcpy(axis, rest[best], sizeof axis);
    semantic_normalise(axis);
    for (size_t i = 0; i < candidates.count; i++)
      semantic_remove(rest[i], axis);
  }
  return chosen;
}

// The first live beam is always the greedy path, for as long as that goes on, so that the result
// is never less fit than greedy choice.
static const Beam *search_once(PocketSearch *search) {
  Arena *arena = arena_of(search);
  Beams live = {}, ended = {};
  vec_push(arena, &live, beam_empty(&search->setting));
  for (size_t step = 0; live.count && step < search->horizon && !atomic_load(search->cancelled);
       step++) {
    const Beams *children = expand(search, live, SHORT_LIST);
    Beams all = {}, next = {};
    for (size_t i = 0; i < live.count; i++) {
      if (!children[i].count)
        vec_push(arena, &ended, live.items[i]);
      VEC_EACH (child, children[i])
        vec_push(arena, &all, *child);
    }
    vec_sort(&all, by_fitness);
    if (step == 0)
      all = determinantal_choice(arena, all, search->width);
    if (children[0].count)
      vec_push(arena, &next, children[0].items[0]);
    VEC_EACH (beam, all)
      vec_push(arena, &next, *beam);
    next = distinct(arena, next, search->width);
    live = (Beams){};
    VEC_EACH (beam, next) {
      Beams *list = beam_is_complete(*beam) ? &ended : &live;
      vec_push(arena, list, *beam);
    }
  }
  VEC_EACH (beam, live)
    vec_push(arena, &ended, *beam);
  vec_sort(&ended, by_fitness);
  return ended.items[0];
}

// Opens each pocket, and bars from the search the first that fails.
static bool is_sound(PocketSearch *search, const Beam *beam) {
  for (; beam->parent; beam = beam->parent) {
    Diagnostics faults = {.arena = arena_of(search)};
    MapValue *known = map_find(&search->known, KEY_OF(beam->pocket->id));
    if (pocket_open(search->setting.book, faults.arena, beam->pocket->id,
                    &((Pocket *)known->pointer)->nucleus, &(PublicKey){}, &faults))
      continue;
    const Diagnostic *fault = diagnostics_error(&faults);
    diagnose_warning(search->setting.diagnostics, fault->code, NO_SPAN, "%s", fault->message)
        ->hint = fault->hint;
    known->pointer = NULL;
    return false;
  }
  return true;
}

const Beam *pocket_search(PocketSearch *search) {
  for (;;) {
    search->too_risky = search->vetoed = 0;
    const Beam *best = search_once(search);
    if (is_sound(search, best))
      return best;
  }
}

Beams pocket_nearest(PocketSearch *search, size_t count) {
  Arena *arena = arena_of(search);
  Beams start = {}, sound = {};
  vec_push(arena, &start, beam_empty(&search->setting));
  Beams found = expand(search, start, 2 * count + SHORT_LIST / 4)[0];
  vec_sort(&found, by_closeness);
  found = distinct(arena, found, SIZE_MAX);
  VEC_EACH (beam, found)
    if (sound.count < count && is_sound(search, *beam))
      vec_push(arena, &sound, *beam);
  return sound;
}
