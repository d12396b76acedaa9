// Learning from certificates, and choosing the goals of a proposal that are worth keeping.
#include "engine/map/chart.h"

#include "engine/map/survey.h"
#include "remember/book/walk.h"

// Recalling one goal reads its whole entry.
enum {
  MOST_GOALS_OF_ENTRY = 64
};

void chart_start(Chart *chart, const LawSet *set, Book *book) {
  *chart = (Chart){set, book, .lock = PTHREAD_MUTEX_INITIALIZER};
  projection_start(&chart->projection, set);
  chart->unfinished = NEW_ARRAY(&chart->arena, uint64_t, bits_words(set->count));
  for (uint32_t law = 0; law < set->count; law++)
    bits_add(chart->unfinished, law);
  chart->infinite = NEW_ARRAY(&chart->arena, uint64_t *, set->count);
  vec_push(&chart->arena, &chart->names, (ModelName){});
}

void chart_free(Chart *chart) {
  projection_free(&chart->projection);
  arena_free(&chart->arena);
}

static uint32_t hypothesis_of(const LawSet *set, const Claim *claim) {
  return claim->hypothesis_count == 1 ? law_set_find(set, claim->hypotheses) : NO_LAW;
}

static Places goals_of(Arena *arena, const LawSet *set, const Claim *claim) {
  Places goals = {};
  for (size_t i = 0; i < claim->goal_count; i++) {
    const uint32_t goal = law_set_find(set, &claim->goals[i]);
    if (goal != NO_LAW)
      vec_push(arena, &goals, goal);
  }
  return goals;
}

static void note_infinite(Chart *chart, uint32_t hypothesis, uint32_t goal) {
  const BitMatrix implies = chart->projection.implies;
  if (!chart->infinite[hypothesis])
    chart->infinite[hypothesis] = NEW_ARRAY(&chart->arena, uint64_t, implies.words);
  bits_unite(chart->infinite[hypothesis], matrix_row(implies, goal), implies.words);
}

static void project(Chart *chart, const CertificateKind *kind, uint32_t hypothesis, Places goals) {
  Projection *projection = &chart->projection;
  const uint32_t *duals = chart->set->duals;
  if (kind->conclusion == CONCLUDES_TRUE)
    projection_add_proofs(projection, hypothesis, goals);
  if (kind->conclusion == CONCLUDES_FALSE)
    projection_add_refutation(projection, hypothesis, goals);
  if (kind == &finite_proof_kind)
    VEC_EACH (goal, goals) {
      note_infinite(chart, hypothesis, *goal);
      if (duals)
        note_infinite(chart, duals[hypothesis], duals[*goal]);
    }
}

static void learn(Chart *chart, Arena *scratch, const Certificate *certificate) {
  const uint32_t hypothesis = hypothesis_of(chart->set, &certificate->claim);
  if (kernel_can_survey(certificate->kind))
    survey_model(chart, scratch, certificate, hypothesis);
  if (hypothesis == NO_LAW)
    return;
  const Places goals = goals_of(scratch, chart->set, &certificate->claim);
  pthread_mutex_lock(&chart->lock);
  project(chart, certificate->kind, hypothesis, goals);
  chart->changes++;
  pthread_mutex_unlock(&chart->lock);
}

static const Certificate *relevant(const Chart *chart, const Evidence *evidence) {
  const Certificate *certificate = evidence ? evidence_certificate(evidence) : NULL;
  return certificate && signature_equal(certificate->claim.signature, chart->set->signature)
             ? certificate
             : NULL;
}

void chart_learn(Chart *chart, Arena *scratch, const Evidence *evidence) {
  const Certificate *certificate = relevant(chart, evidence);
  if (certificate)
    learn(chart, scratch, certificate);
}

typedef struct {
  Chart *chart;
  EvidenceVisitor *visit;
  void *context;
} Loading;

static const void *load_entry(void *context, const BookEntry *entry, Arena *arena, int) {
  const Loading *loading = context;
  const char *fault;
  const Evidence *evidence = entry_evidence(loading->chart->book, arena, entry, &fault);
  chart_learn(loading->chart, arena, evidence);
  if (loading->visit && relevant(loading->chart, evidence))
    loading->visit(loading->context, evidence);
  return NULL;
}

bool chart_load(Chart *chart, Call *call, EvidenceVisitor *visit, void *context) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const BookWalk walk = {chart->book,
                         {.claim_kind = CLAIM_IMPLICATION, .primitive = true},
                         call->jobs,
                         &call->cancelled,
                         &(Loading){chart, visit, context},
                         .work = load_entry};
  return book_walk(&walk, &diagnostics) || call_fail_with(call, &diagnostics);
}

typedef VEC(size_t) GoalPlaces;

// A proposal lists stronger goals first. Proofs are best taken in that order, and refutations in
// the opposite one.
static GoalPlaces fresh_goals(Chart *chart, Arena *arena, const Certificate *proposal) {
  const Projection *projection = &chart->projection;
  const size_t words = projection->implies.words;
  const bool refutes = proposal->kind->conclusion == CONCLUDES_FALSE;
  const uint32_t hypothesis = hypothesis_of(chart->set, &proposal->claim);
  const Places goals = goals_of(arena, chart->set, &proposal->claim);
  uint64_t *open = NEW_ARRAY(arena, uint64_t, 2 * words), *kept = open + words;
  GoalPlaces fresh = {};
  pthread_mutex_lock(&chart->lock);
  projection_open(projection, hypothesis, NULL, open);
  for (size_t i = 0; i < goals.count; i++) {
    const size_t place = refutes ? goals.count - 1 - i : i;
    const uint32_t goal = goals.items[place];
    const uint64_t *weaker = matrix_row(projection->implies, goal);
    if (!bits_has(open, goal) || (refutes && bits_meet(weaker, kept, words)))
      continue;
    vec_push(arena, &fresh, place);
    if (kernel_can_survey(proposal->kind))
      break;
    if (refutes)
      bits_add(kept, goal);
    else
      bits_subtract(open, weaker, words);
  }
  pthread_mutex_unlock(&chart->lock);
  return fresh;
}

Parts chart_news(Chart *chart, Arena *arena, const Certificate *proposal) {
  const GoalPlaces fresh = fresh_goals(chart, arena, proposal);
  Parts parts = {};
  for (size_t first = 0; first < fresh.count; first += MOST_GOALS_OF_ENTRY)
    vec_push(arena, &parts,
             certificate_select(arena, proposal, fresh.items + first,
                                MIN(fresh.count - first, (size_t)MOST_GOALS_OF_ENTRY)));
  return parts;
}

Relation chart_relation(Chart *chart) {
  Projection *projection = &chart->projection;
  projection_complete(projection);
  return (Relation){chart->set, projection->implies, projection->refuted, projection->leaders,
                    projection->leading};
}

void chart_note_models(const Chart *chart) {
  ModelNames names = {};
  for (uint32_t law = 0; law < chart->set->count; law++) {
    names.count = 0;
    VEC_EACH (tag, chart->projection.refuted_by[law])
      vec_push(NULL, &names, chart->names.items[*tag]);
    if (names.count)
      known_models_note_law(chart->book, chart->set->keys[law], names);
  }
  vec_free(&names);
}
