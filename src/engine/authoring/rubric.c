// Matching whole words without regard to case, and mining phrases by their odds.
#include "engine/authoring/rubric.h"

#include <math.h>

#include "engine/authoring/edit.h"
#include "language/aisp/lint.h"
#include "support/base/words.h"

enum {
  LONGEST_MINED = 3,
  LEAST_EXAMPLES = 2
};

typedef struct {
  Text name;
  Map phrases; // folded, to how they are written
  size_t longest;
} Criterion;

struct Rubric {
  VEC(Criterion) criteria;
  Map names;
  const AispMeaning *score, *pass;
};

static void read_criterion(Arena *arena, Rubric *rubric, const AispStatement *statement,
                           Diagnostics *diagnostics) {
  const AispNode *set = aisp_defined_value(statement);
  Criterion criterion = {.name = statement->name};
  for (size_t i = 0; set && set->kind == AISP_SET && i < set->count; i++) {
    if (set->children[i]->kind != AISP_STRING)
      return;
    const Text phrase = aisp_string_value(arena, set->children[i]);
    const Words words = words_in(arena, phrase);
    if (aisp_wrapped_english_in(phrase))
      diagnose_error(diagnostics, "wrapped-english", aisp_place(set->children[i]->span),
                     "this member has %s, and a rubric lists literal phrases",
                     aisp_wrapped_english_in(phrase));
    map_insert(arena, &criterion.phrases, words_joined(arena, words.items, words.count), NULL)
        ->constant = text_copy(arena, phrase).data;
    criterion.longest = MAX(criterion.longest, words.count);
  }
  if (set && set->kind == AISP_SET) {
    vec_push(arena, &rubric->criteria, criterion);
    map_insert(arena, &rubric->names, criterion.name, NULL);
  }
}

const Rubric *rubric_read(Arena *arena, const AispDocument *document, Diagnostics *diagnostics) {
  Rubric *rubric = NEW(arena, Rubric);
  AISP_EACH_BLOCK (block, document)
    AISP_EACH_STATEMENT (statement, block)
      read_criterion(arena, rubric, statement, diagnostics);
  const AispTheory *theory = aisp_lower(arena, document, &rubric->names, diagnostics);
  const AispMeaning *const defined[] = {rubric->score = aisp_meaning_of(theory, TEXT("Score")),
                                        rubric->pass = aisp_meaning_of(theory, TEXT("Pass"))};
  for (size_t i = 0; i < COUNT_OF(defined); i++)
    if (defined[i] && !defined[i]->formula)
      diagnose_error(diagnostics, "rubric", aisp_place(defined[i]->statement->span),
                     "this cannot be computed from the sets");
  if (!rubric->criteria.count)
    diagnose_error(diagnostics, "rubric", NO_SPAN, "the rubric defines no set of strings");
  return diagnostics_error(diagnostics) ? NULL : rubric;
}

static Json matches_of(Arena *arena, const Criterion *criterion, Words words, Text text,
                       Model *model) {
  Json matches = json_array();
  VEC(Value) found = {};
  Buffer phrase = {.arena = arena};
  for (size_t start = 0; start < words.count; start++, phrase.size = 0)
    for (size_t end = start; end < MIN(words.count, start + criterion->longest); end++) {
      buffer_add_string(&phrase, end > start ? " " : "");
      buffer_add(&phrase, words.items[end].folded);
      const MapValue *member = map_find(&criterion->phrases, buffer_text(&phrase));
      if (!member)
        continue;
      Json match = json_object();
      json_set(arena, &match, "phrase", json_string(member->constant));
      json_set(arena, &match, "offset",
               json_integer(arena, words.items[start].written.data - text.data));
      json_push(arena, &matches, match);
      vec_push(arena, &found, value_string(text_of(member->constant)));
    }
  model_define(arena, model, criterion->name, value_set(arena, found.items, found.count));
  return matches;
}

Json rubric_score(Arena *arena, const Rubric *rubric, Text text) {
  const Words words = words_in(arena, text);
  Json result = json_object(), matches = json_object();
  Model model = {};
  int64_t total = 0;
  VEC_EACH (criterion, rubric->criteria) {
    const Json found = matches_of(arena, criterion, words, text, &model);
    total += found.count;
    json_set(arena, &matches, text_copy(arena, criterion->name).data, found);
  }
  Evaluator evaluator = {arena, &(Budget){.tick_limit = TICKS_PER_SECOND}, .model = &model};
  Value value;
  json_set(arena, &result, "score",
           !rubric->score                                         ? json_integer(arena, total)
           : evaluate(&evaluator, rubric->score->formula, &value) ? value_to_json(arena, value)
                                                                  : (Json){});
  json_set(arena, &result, "pass",
           rubric->pass
               ? json_boolean(evaluate_formula(&evaluator, rubric->pass->formula) == TRUTH_TRUE)
               : (Json){});
  json_set(arena, &result, "matches", matches);
  return result;
}

typedef struct {
  Text phrase;
  size_t counts[2]; // of the examples that have it: rejected, accepted
  size_t last;      // example, from 1
  double weight;
} Candidate;

typedef VEC(Candidate) Candidates;

static void count_phrases(Arena *arena, Candidates *all, Map *places, const Example *example,
                          size_t number) {
  Arena scratch = {};
  const Words words = words_in(&scratch, example->text);
  for (size_t start = 0; start < words.count; start++)
    for (size_t end = start;
         end < MIN(words.count, start + LONGEST_MINED) && !words.items[end].is_mark; end++) {
      const Text phrase = words_joined(&scratch, words.items + start, end + 1 - start);
      MapValue *place = map_insert(arena, places, phrase, NULL);
      if (!place->number) {
        vec_push(arena, all, (Candidate){.phrase = text_copy(arena, phrase)});
        place->number = all->count;
      }
      Candidate *candidate = &all->items[place->number - 1];
      candidate->counts[example->is_accepted] += candidate->last != number;
      candidate->last = number;
    }
  arena_free(&scratch);
}

static int by_weight(const void *left, const void *right) {
  const Candidate *a = left, *b = right;
  return a->weight != b->weight             ? (a->weight > b->weight ? -1 : 1)
         : a->phrase.size != b->phrase.size ? (a->phrase.size > b->phrase.size ? -1 : 1)
                                            : text_compare(a->phrase, b->phrase);
}

static void write_set(Buffer *out, const char *name, Candidates *all, const size_t *totals,
                      bool label, size_t most) {
  VEC_EACH (each, *all) // the smoothed log of how much likelier it is under this label
    each->weight = log(((double)each->counts[label] + 0.5) / ((double)totals[label] + 1)) -
                   log(((double)each->counts[!label] + 0.5) / ((double)totals[!label] + 1));
  vec_sort(all, by_weight);
  const size_t start = (buffer_printf(out, "  %s≜{", name), out->size);
  size_t written = 0;
  VEC_EACH (each, *all) {
    if (written == most || each->weight < 1)
      break;
    const char *spaced = text_format(out->arena, " %s", each->phrase.data).data,
               *quoted = text_format(out->arena, "\"%s ", each->phrase.data).data;
    const Text listed = text_from(buffer_text(out), start);
    if (each->counts[label] >= LEAST_EXAMPLES && !aisp_wrapped_english_in(each->phrase) &&
        !text_contains(listed, spaced) && !text_contains(listed, quoted))
      buffer_printf(out, "%s\"%s\"", written++ ? "," : "", each->phrase.data);
  }
  buffer_add_string(out, "}\n");
}

Text rubric_mine(Arena *arena, const Example *examples, size_t count, size_t most,
                 const char *date) {
  Candidates all = {};
  Map places = {};
  size_t totals[2] = {};
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < count; i++) {
    totals[examples[i].is_accepted]++;
    count_phrases(arena, &all, &places, &examples[i], i + 1);
  }
  buffer_printf(&out,
                "𝔸5.1.rubric@%s\n⟦Ω:Source⟧{\n  ;; mined from %zu accepted and %zu rejected "
                "examples\n}\n⟦Σ:Phrases⟧{\n",
                date, totals[true], totals[false]);
  write_set(&out, "Accepted", &all, totals, true, most);
  write_set(&out, "Rejected", &all, totals, false, most);
  buffer_add_string(&out, "}\n⟦Γ:Verdict⟧{Pass≜Score>0}\n⟦Λ:Score⟧{Score≜|Accepted|−|Rejected|}\n");
  return aisp_format(arena, aisp_stamp(arena, buffer_text(&out)));
}
