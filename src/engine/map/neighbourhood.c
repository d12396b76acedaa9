// One row and one column of a chart, for a person or as JSON.
#include "engine/map/neighbourhood.h"

#include "engine/map/chart.h"
#include "engine/map/chosen_laws.h"
#include "engine/world/answer.h"
#include "engine/world/equations/problem.h"
#include "engine/world/session.h"
#include "language/algebra/notation.h"
#include "language/certificate/linear_kind.h"
#include "verify/kernel/kernel.h"

enum {
  USUAL_ORDER = 4,
  MOST_NAMES_IN_TEXT = 24,
  MOST_NAMES_IN_JSON = 500,
  LARGEST_SHOWN_TABLE = 16,
};

static void list_laws(Answer *answer, const LawSet *set, const char *field, const char *title,
                      const uint64_t *laws) {
  Arena *arena = answer->diagnostics.arena;
  const size_t words = bits_words(set->count), count = bits_count(laws, words);
  Json list = json_array();
  buffer_printf(&answer->text, "  %-14s%s", title, count ? "" : "none");
  BITS_EACH (law, laws, words) {
    Buffer name = {.arena = arena};
    law_write_name(&name, set->signature, &set->laws[law]);
    if (list.count < MOST_NAMES_IN_TEXT)
      buffer_printf(&answer->text, "%s%s", list.count ? ", " : "", buffer_text(&name).data);
    Json item = json_object();
    json_set(arena, &item, "name", json_text(buffer_text(&name)));
    json_set(arena, &item, "law", json_text(law_text(arena, set->signature, &set->laws[law])));
    json_push(arena, &list, item);
    if (list.count == MOST_NAMES_IN_JSON)
      break;
  }
  if (count > MOST_NAMES_IN_TEXT)
    buffer_printf(&answer->text, " and %zu more", count - MOST_NAMES_IN_TEXT);
  buffer_add_byte(&answer->text, '\n');
  answer_set(answer, field, list);
  answer_set(answer, text_format(arena, "%s_count", field).data,
             json_integer(arena, (int64_t)count));
}

static void find_nearest_stronger(const Relation *relation, uint32_t law, uint64_t *nearest) {
  const size_t words = relation->implies.words;
  uint64_t *stronger = heap_allocate(words, sizeof *stronger);
  BITS_EACH (other, relation->leading, words)
    if (other != relation->leaders[law] && matrix_has(relation->implies, other, law))
      bits_add(stronger, other);
  BITS_EACH (other, stronger, words) {
    bits_remove(stronger, other);
    if (!bits_meet(matrix_row(relation->implies, other), stronger, words))
      bits_add(nearest, other);
    bits_add(stronger, other);
  }
  free(stronger);
}

static void list_neighbours(Answer *answer, const Relation *relation, uint32_t law) {
  Arena *arena = answer->diagnostics.arena;
  const LawSet *set = relation->set;
  const size_t words = relation->implies.words;
  enum {
    CLASS,
    DUAL,
    STRONGER,
    WEAKER,
    OPEN_GOALS,
    OPEN_HYPOTHESES,
    LISTS
  };
  const BitMatrix lists = {NEW_ARRAY(arena, uint64_t, LISTS *words), words};
  for (uint32_t other = 0; other < set->count; other++) {
    if (relation->leaders[other] == relation->leaders[law])
      bits_add(matrix_row(lists, CLASS), other);
    if (!matrix_has(relation->implies, law, other) && !matrix_has(relation->refuted, law, other))
      bits_add(matrix_row(lists, OPEN_GOALS), other);
    if (!matrix_has(relation->implies, other, law) && !matrix_has(relation->refuted, other, law))
      bits_add(matrix_row(lists, OPEN_HYPOTHESES), other);
  }
  const Law mirrored = law_mirror(arena, &set->laws[law]);
  const uint32_t dual = law_set_find(set, &mirrored);
  if (dual != NO_LAW)
    bits_add(matrix_row(lists, DUAL), dual);
  find_nearest_stronger(relation, law, matrix_row(lists, STRONGER));
  relation_nearest_weaker(relation, law, matrix_row(lists, WEAKER));

  static const char *const names[LISTS][2] = {
      {"class", "Class"},           {"dual", "Dual"},
      {"stronger", "Stronger"},     {"weaker", "Weaker"},
      {"open_goals", "Open goals"}, {"open_hypotheses", "Open from"}};
  for (size_t i = 0; i < LISTS; i++)
    list_laws(answer, set, names[i][0], names[i][1], matrix_row(lists, i));
}

static bool holds(Arena *arena, const Certificate *model, const Law *law) {
  uint8_t standing = LAW_UNJUDGED;
  Budget budget = {.tick_limit = TICKS_PER_SECOND};
  kernel_survey(&(Check){arena, &budget, NULL}, model, law, 1, &standing);
  return standing == LAW_HOLDS;
}

static void show_smallest_model(Answer *answer, const Chart *chart, const Law *law) {
  Arena *arena = answer->diagnostics.arena;
  const Signature *signature = chart->set->signature;
  const Law laws[] = {*law, law_mirror(arena, law)};
  const Certificate *best = NULL;
  bool is_mirrored = false;
  VEC_EACH (model, chart->models)
    for (size_t i = 0; i < COUNT_OF(laws); i++)
      if (model_size(*model) > 1 && model_size(*model) < (best ? model_size(best) : UINT32_MAX) &&
          holds(arena, *model, &laws[i])) {
        best = *model;
        is_mirrored = i;
      }
  Tables tables;
  if (!best) {
    buffer_printf(&answer->text, "  %-14snone is known with more than one element\n",
                  "Finite model");
    return;
  }
  buffer_printf(&answer->text, "  %-14sthe smallest known has %u elements\n", "Finite model",
                model_size(best));
  answer_set(answer, "size", json_integer(arena, model_size(best)));
  if (!certificate_tables(arena, best, LARGEST_SHOWN_TABLE, &tables))
    return;
  if (is_mirrored)
    tables = tables_mirror(arena, signature, &tables);
  tables_write(&answer->text, signature, &tables);
  tables_detail(arena, signature, &tables, &answer->details);
}

static bool find_law(Call *call, Text text, LawSet *set, uint32_t *place) {
  Diagnostics diagnostics = {.arena = &call->arena};
  Signature signature = {};
  const Law *law = laws_read(&call->arena, (LawTexts){&(LawText){.text = text}, 1, 1},
                             text_of(call_text(call, "constants")), &signature, &diagnostics);
  diagnostics_locate(&diagnostics, "", text, 1);
  if (!law)
    return call_fail_with(call, &diagnostics);
  if (!chosen_laws(call, MAX(((int)law_size(law) - 2) / 2, USUAL_ORDER), set))
    return false;
  signature = signature_copy(&call->arena, set->signature);
  Law read;
  *place = law_read(&(LawReader){&call->arena, &signature, &diagnostics}, text, 0, &read) &&
                   signature.count == set->signature->count
               ? law_set_find(set, &read)
               : NO_LAW;
  return *place != NO_LAW ||
         call_fail(call, "this law is not among the mapped ones; name its set with --laws");
}

void show_law(Call *call, Text law) {
  LawSet set;
  uint32_t place = 0;
  if (!find_law(call, law, &set, &place))
    return;
  Chart chart;
  chart_start(&chart, &set, session_book(call->session));
  if (chart_load(&chart, call, NULL, NULL)) {
    const Relation relation = chart_relation(&chart);
    const Text text = law_text(&call->arena, set.signature, &set.laws[place]);
    const int64_t number = law_number(set.signature, &set.laws[place]);
    Answer answer = answer_new(&call->arena, law);
    answer.verdict = VERDICT_ACCEPTED;
    answer.basis = BASIS_REMEMBERED;
    answer_set(&answer, "law", json_text(text));
    answer_set(&answer, "number", number ? json_integer(&call->arena, number) : (Json){});
    if (number)
      buffer_printf(&answer.text, "E%lld: ", (long long)number);
    buffer_printf(&answer.text, "%s\n", text.data);
    list_neighbours(&answer, &relation, place);
    show_smallest_model(&answer, &chart, &set.laws[place]);
    answer_deliver(call, &answer);
  }
  chart_free(&chart);
}
