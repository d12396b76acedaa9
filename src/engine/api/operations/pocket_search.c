// lawbook pocket search: the pockets that together cover a query, and why each was chosen.
#include "engine/api/operation.h"
#include "engine/world/aisp/model.h"
#include "engine/world/aisp/pockets.h"
#include "engine/world/aisp/reasoner.h"
#include "engine/world/session.h"

#include "remember/pocket/search.h"

#include "verify/witness/printable.h"

#define USUAL_RISK 0.8
#define RADIUS_FOR_VECTORS 0.85
#define RADIUS_FOR_WORDS 1.0

static const Option options[] = {
    {"top", LAWBOOK_OPTION_INTEGER, "N", "list the nearest N pockets, each on its own", .least = 1,
     .most = 1000},
    {"beam", LAWBOOK_OPTION_INTEGER, "K", "the width of the beam; 1 is greedy choice", "5",
     .least = 1, .most = 32},
    {"horizon", LAWBOOK_OPTION_INTEGER, "T", "at most so many pockets", "100", .least = 1,
     .most = 100},
    {"epsilon", LAWBOOK_OPTION_NUMBER, "E",
     "the greatest cosine distance of a match (default: 1 for words, else 0.85)", .most = 2},
    {"tau", LAWBOOK_OPTION_NUMBER, "R", "the greatest risk of the result", "0.8", .most = 200},
    {"confirm", LAWBOOK_OPTION_FLAG, .help = "allow --tau above its default"},
    {"proposer", LAWBOOK_OPTION_TEXT, "COMMAND", "a program that may write a pocket at a dead end",
     .local = true},
    {},
};

static Json keywords_json(Arena *arena, Keywords keywords) {
  Json list = json_array();
  VEC_EACH (keyword, keywords)
    json_push(arena, &list, json_text(keyword->word));
  return list;
}

static void write_keywords(Buffer *out, const char *lead, Keywords keywords) {
  VEC_EACH (keyword, keywords)
    buffer_printf(out, "%s%.*s", keyword == keywords.items ? lead : ", ", TEXT_ARGS(keyword->word));
}

static void describe_pockets(Book *book, const Beam *beam, Answer *answer, Json *pockets) {
  if (!beam->parent)
    return;
  describe_pockets(book, beam->parent, answer, pockets);
  Arena *arena = answer->diagnostics.arena;
  const Pocket *pocket = beam->pocket;
  const double gain = beam->factors[FACTOR_SIMILARITY] - beam->parent->factors[FACTOR_SIMILARITY];
  membrane_touch(book, pocket->id, &pocket->membrane);
  Json json = pocket_to_json(arena, pocket);
  json_set(arena, &json, "closeness", json_real(arena, beam->closeness));
  json_set(arena, &json, "gain", json_real(arena, gain));
  json_set(arena, &json, "covers", keywords_json(arena, beam->covered));
  json_set(arena, &json, "definition", json_text(pocket->nucleus.definition));
  json_push(arena, pockets, json);
  buffer_printf(&answer->text, "%.12s  %s: adds %.0f%%", pocket_id_text(arena, pocket->id).data,
                printable(arena, text_of(pocket->header->name)), 100 * gain);
  write_keywords(&answer->text, " with ", beam->covered);
  buffer_printf(&answer->text, "; closeness %.2f, confidence %.2f, risk %.2f\n", beam->closeness,
                membrane_confidence(&pocket->membrane),
                membrane_risk(&pocket->membrane, pocket->header));
}

static void describe_beam(const Beam *beam, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  answer_set(answer, "covered", json_boolean(beam_is_complete(beam)));
  answer_set(answer, "similarity", json_real(arena, beam->factors[FACTOR_SIMILARITY]));
  answer_set(answer, "fit", json_real(arena, beam->factors[FACTOR_FIT]));
  answer_set(answer, "affinity", json_real(arena, beam->factors[FACTOR_AFFINITY]));
  answer_set(answer, "fitness", json_real(arena, beam->fitness));
  answer_set(answer, "risk", json_real(arena, beam->risk));
  answer_set(answer, "missing", keywords_json(arena, beam->missing));
  if (!beam->length)
    return;
  buffer_printf(&answer->text, "Together they cover %.0f%%, with fitness %.2f and risk %.2f",
                100 * beam->factors[FACTOR_SIMILARITY], beam->fitness, beam->risk);
  write_keywords(&answer->text, ". Still missing: ", beam->missing);
  buffer_add_string(&answer->text, ".\n");
}

static void describe_search(const PocketSearch *search, Json pockets, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  Json theta = json_array();
  for (size_t i = 0; i < FACTOR_COUNT; i++)
    json_push(arena, &theta, json_real(arena, search->setting.weights.theta[i]));
  answer_set(answer, "pockets", pockets);
  answer_set(answer, "theta", theta);
  answer_set(answer, "too_risky", json_integer(arena, (int64_t)search->too_risky));
  answer_set(answer, "vetoed", json_integer(arena, (int64_t)search->vetoed));
  if (!pockets.count)
    buffer_printf(&answer->text, "There is no solution among %zu pocket%s.\n",
                  pocket_index_size(search->index), plural(pocket_index_size(search->index)));
  if (search->too_risky || search->vetoed)
    buffer_printf(&answer->text, "Left out: %zu for their risk (see --tau), %zu by a veto.\n",
                  search->too_risky, search->vetoed);
  answer->verdict = diagnostics_error(&answer->diagnostics) ? VERDICT_ERROR
                    : pockets.count                         ? VERDICT_ACCEPTED
                                                            : VERDICT_OPEN;
}

// The guide's `bridge`. Says whether a new pocket was kept.
static bool bridge(SignalSource *source, const char *query, const Beam *beam, Answer *answer) {
  Call *call = source->call;
  Arena *arena = &call->arena;
  Diagnostics faults = {.arena = arena};

  Json question = json_object();
  json_set(arena, &question, "task", json_string("pocket"));
  json_set(arena, &question, "query", json_string(query));
  json_set(arena, &question, "missing", keywords_json(arena, beam->missing));
  const AispDocument *document = call_propose_document(call, &question, &faults);
  PocketId id;
  if (!document || !pocket_keep(source, document, (Nucleus){}, &id, &faults) ||
      !book_flush(session_book(call->session), &faults)) {
    diagnose_warning(&answer->diagnostics, "bridge", NO_SPAN,
                     "nothing was kept from the proposer: %s", diagnostics_error(&faults)->message);
    return false;
  }
  pocket_tag(session_book(call->session), arena, id, TEXT("bridge"));
  answer_set(answer, "bridge", json_text(pocket_id_text(arena, id)));
  return true;
}

static bool start(Call *call, const Target *target, PocketSearch *search,
                  Diagnostics *diagnostics) {
  Book *book = session_book(call->session);
  PocketIndex *index = pocket_index_open(book, diagnostics);
  if (!index)
    return call_fail_with(call, diagnostics);
  call_defer(call, pocket_index_close, index);
  const double usual_radius = target->keywords.count ? RADIUS_FOR_WORDS : RADIUS_FOR_VECTORS;
  *search = (PocketSearch){
      .setting = {book, target, fitness_weights(book, diagnostics), diagnostics},
      .index = index,
      .width = (size_t)call_integer(call, "beam"),
      .horizon = (size_t)call_integer(call, "horizon"),
      .radius = call_has(call, "epsilon") ? call_number(call, "epsilon") : usual_radius,
      .most_risk = call_number(call, "tau"),
      .jobs = call->jobs,
      .cancelled = &call->cancelled,
  };
  return true;
}

static void run(Call *call) {
  Buffer words = {.arena = &call->arena};
  VEC_EACH (word, call->arguments)
    buffer_printf(&words, "%s%s", words.size ? " " : "", *word);
  const char *query = buffer_text(&words).data;
  Answer answer = answer_new(&call->arena, text_of(query));
  SignalSource source;
  Target target;
  PocketSearch search;
  if (call_number(call, "tau") > USUAL_RISK && !call_has(call, "confirm")) {
    call_fail(call, "a --tau above %g lets riskier pockets through; add --confirm", USUAL_RISK);
    return;
  }
  if (!signal_source_open(call, &source) || !target_read(&source, query, &target) ||
      !start(call, &target, &search, &answer.diagnostics))
    return;
  Json pockets = json_array();
  if (call_has(call, "top")) {
    const Beams nearest = pocket_nearest(&search, (size_t)call_integer(call, "top"));
    VEC_EACH (beam, nearest)
      describe_pockets(search.setting.book, *beam, &answer, &pockets);
  } else {
    const Beam *beam = pocket_search(&search);
    if (!beam_is_complete(beam) && call_has(call, "proposer") &&
        bridge(&source, query, beam, &answer) && start(call, &target, &search, &answer.diagnostics))
      beam = pocket_search(&search);
    describe_pockets(search.setting.book, beam, &answer, &pockets);
    describe_beam(beam, &answer);
  }
  describe_search(&search, pockets, &answer);
  answer_deliver(call, &answer);
}

const Operation pocket_search_operation = {
    .about = {"pocket search", "WORD... | FILE", "find the pockets that together cover a query",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {options, signal_options, model_options},
    .run = run,
};
