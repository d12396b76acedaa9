// The kernel judges only the laws that can matter: first the leaders that have open goals, then the
// open goals of those that hold.
#include "engine/map/survey.h"

typedef struct {
  Chart *chart;
  Arena *arena;
  const Certificate *model;
  size_t words;
  uint64_t *judged;
  uint64_t *holding;
  uint64_t *failing;
} Survey;

static void judge(Survey *survey, uint64_t *wanted) {
  bits_subtract(wanted, survey->judged, survey->words);
  bits_unite(survey->judged, wanted, survey->words);
  const size_t count = bits_count(wanted, survey->words);
  Law *laws = arena_reserve(survey->arena, count * sizeof *laws), *next = laws;
  BITS_EACH (law, wanted, survey->words)
    *next++ = survey->chart->set->laws[law];

  uint8_t *standing = NEW_ARRAY(survey->arena, uint8_t, count);
  Budget budget = recheck_budget();
  kernel_survey(&(Check){survey->arena, &budget, NULL}, survey->model, laws, count, standing);
  BITS_EACH (law, wanted, survey->words) {
    if (*standing != LAW_UNJUDGED)
      bits_add(*standing == LAW_HOLDS ? survey->holding : survey->failing, law);
    standing++;
  }
}

// Gives the model's tag, or 0 if the chart has it already.
static uint32_t enrol(Chart *chart, const ModelName *name, const Certificate *model) {
  bool is_new;
  map_insert(&chart->arena, &chart->surveyed, KEY_OF(*name), &is_new);
  if (!is_new)
    return 0;
  const Certificate *copy = certificate_copy(&chart->arena, model);
  if (copy)
    vec_push(&chart->arena, &chart->models, copy);
  vec_push(&chart->arena, &chart->names, *name);
  return (uint32_t)chart->names.count - 1;
}

// Fills `goals` with the open goals of the laws that hold, and drops those that have none.
static void find_open_goals(Survey *survey, uint64_t *goals) {
  Chart *chart = survey->chart;
  const Projection *projection = &chart->projection;
  uint64_t *open = NEW_ARRAY(survey->arena, uint64_t, survey->words);
  memset(goals, 0, survey->words * sizeof *goals);
  BITS_EACH (law, survey->holding, survey->words) {
    if (!bits_has(chart->unfinished, law) || !bits_has(projection->leading, law))
      continue;
    if (projection_open(projection, (uint32_t)law, projection->leading, open))
      bits_unite(goals, open, survey->words);
    else
      bits_remove(chart->unfinished, law);
  }
}

void survey_model(Chart *chart, Arena *scratch, const Certificate *model, uint32_t hypothesis) {
  Projection *projection = &chart->projection;
  const size_t words = projection->implies.words;
  uint64_t *wanted = NEW_ARRAY(scratch, uint64_t, 4 * words);
  Survey survey = {
      chart, scratch, model, words, wanted + words, wanted + 2 * words, wanted + 3 * words};
  const ModelName name = model_name(scratch, model);

  pthread_mutex_lock(&chart->lock);
  const uint32_t tag = enrol(chart, &name, model);
  for (size_t i = 0; i < words; i++) {
    wanted[i] = chart->unfinished[i] & projection->leading[i];
    if (hypothesis != NO_LAW)
      survey.judged[i] = survey.holding[i] = matrix_row(projection->implies, hypothesis)[i];
  }
  pthread_mutex_unlock(&chart->lock);
  if (!tag)
    return;
  judge(&survey, wanted);

  pthread_mutex_lock(&chart->lock);
  find_open_goals(&survey, wanted);
  pthread_mutex_unlock(&chart->lock);
  judge(&survey, wanted);

  pthread_mutex_lock(&chart->lock);
  projection_add_model(projection, tag, survey.holding, survey.failing);
  pthread_mutex_unlock(&chart->lock);
}
