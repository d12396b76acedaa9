// Ghosts, fitness and risk.
#include "remember/pocket/beam.h"

#include <math.h>

#define VANISHED_GHOST 0.15F

Pocket *pocket_find(Book *book, PocketId id, Diagnostics *diagnostics) {
  const Pocket pocket = {id, pocket_header(book, diagnostics->arena, id, diagnostics),
                         .membrane = membrane_of(book, id, diagnostics)};
  return pocket.header ? arena_copy(diagnostics->arena, &pocket, sizeof pocket) : NULL;
}

static float *copy_vector(Arena *arena, const float *semantic) {
  return arena_copy(arena, semantic, SEMANTIC_SIZE * sizeof *semantic);
}

const Beam *beam_empty(const BeamSetting *setting) {
  Beam *beam = NEW(setting->diagnostics->arena, Beam);
  beam->ghost = setting->target->signal->semantic;
  beam->ghost_length = 1;
  beam->missing = setting->target->keywords;
  return beam;
}

bool beam_is_complete(const Beam *beam) {
  return beam->ghost_length == 0;
}

static void cover_keywords(Arena *arena, Beam *beam, size_t wanted) {
  const PocketHeader *header = beam->pocket->header;
  size_t at = 0;
  VEC_EACH (keyword, beam->parent->missing) {
    while (at < header->keyword_count && header->keywords[at] < keyword->hash)
      at++;
    const bool is_there = at < header->keyword_count && header->keywords[at] == keyword->hash;
    Keywords *list = is_there ? &beam->covered : &beam->missing;
    vec_push(arena, list, *keyword);
  }
  signal_hash_keywords(beam->ghost, beam->missing.items, beam->missing.count);
  beam->ghost_length = (float)beam->missing.count / (float)wanted;
  beam->factors[FACTOR_SIMILARITY] = 1 - beam->ghost_length;
}

static void cover_span(Arena *arena, Beam *beam) {
  beam->axis = copy_vector(arena, beam->pocket->header->signal.semantic);
  for (const Beam *earlier = beam->parent; earlier->parent; earlier = earlier->parent)
    semantic_remove(beam->axis, earlier->axis);
  semantic_normalise(beam->axis);
  semantic_remove(beam->ghost, beam->axis);
  const float left = beam->parent->ghost_length * semantic_normalise(beam->ghost);
  beam->factors[FACTOR_SIMILARITY] = sqrt(fmax(0, 1 - left * left));
  beam->ghost_length = left < VANISHED_GHOST ? 0 : left;
}

// The pocket's confidence, and its mean affinity with the earlier ones, each around zero.
static double weigh_affinities(const BeamSetting *setting, Beam *beam) {
  double sum = 0, affinity;
  for (const Beam *earlier = beam->parent; earlier->parent; earlier = earlier->parent) {
    const PocketId pair[] = {earlier->pocket->id, beam->pocket->id};
    // A pocket that has had no feedback has no affinities.
    for (size_t i = 0; earlier->pocket->membrane.uses && beam->pocket->membrane.uses && i < 2; i++)
      if (affinity_of(setting->book, pair[i], pair[1 - i], &affinity, setting->diagnostics)) {
        beam->is_vetoed |= affinity < VETO_THRESHOLD;
        sum += tanh(affinity) / 2;
      }
  }
  return membrane_confidence(&beam->pocket->membrane) - 0.5 + sum / (double)beam->length;
}

const Beam *beam_extend(const BeamSetting *setting, const Beam *beam, const Pocket *pocket) {
  Arena *arena = setting->diagnostics->arena;
  const Target *target = setting->target;
  Beam *next = NEW(arena, Beam);
  *next = (Beam){beam, pocket, beam->length + 1, .ghost = copy_vector(arena, beam->ghost)};
  next->closeness = semantic_dot(beam->ghost, pocket->header->signal.semantic);
  if (target->keywords.count)
    cover_keywords(arena, next, target->keywords.count);
  else
    cover_span(arena, next);
  next->fit_sum = beam->fit_sum + structural_cosine(target->signal, &pocket->header->signal);
  next->affinity_sum = beam->affinity_sum + weigh_affinities(setting, next);
  next->factors[FACTOR_FIT] = next->fit_sum / (double)next->length;
  next->factors[FACTOR_AFFINITY] = next->affinity_sum / (double)next->length;
  next->fitness = fitness_of(&setting->weights, next->factors);
  next->risk = beam->risk + membrane_risk(&pocket->membrane, pocket->header) + RISK_OF_A_POCKET;
  return next;
}
