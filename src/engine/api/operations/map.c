// lawbook map: every implication among a set of laws.
#include "engine/api/operation.h"

#include "engine/map/chosen_laws.h"
#include "engine/map/expedition.h"
#include "engine/world/answer.h"
#include "engine/world/session.h"

static const Option options[] = {
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS",
     "for the whole run; with 0, only the book is asked", "60", .most = 1e9},
    {"schedule", LAWBOOK_OPTION_CHOICE, "fixed|lite|spectral",
     "how the book's experience orders the routes", .fallback = "fixed"},
    {"matrix", LAWBOOK_OPTION_TEXT, "FILE.npy",
     .help = "write int8 cells, row = hypothesis: 1 true, -1 false, 0 open"},
    {"open", LAWBOOK_OPTION_TEXT, "FILE.jsonl", .help = "write the open pairs, as problems"},
    {"picture", LAWBOOK_OPTION_TEXT, "FILE.png", .help = "write a heat map"},
    {"dot", LAWBOOK_OPTION_TEXT, "FILE.dot", .help = "write the Hasse diagram of the classes"},
    {},
};

static const struct {
  const char *option;
  void (*write)(Buffer *out, const Relation *relation);
} views[] = {
    {"matrix", relation_write_matrix},
    {"open", relation_write_open},
    {"picture", relation_write_picture},
    {"dot", relation_write_dot},
};

// Says whether a view went to the call's own output.
static bool write_views(Call *call, const Relation *relation) {
  bool is_printed = false;
  for (size_t i = 0; i < COUNT_OF(views); i++) {
    const char *path = call_text(call, views[i].option);
    if (!path)
      continue;
    Buffer out = {};
    views[i].write(&out, relation);
    call_write(call, path, buffer_text(&out));
    buffer_free(&out);
    is_printed |= strcmp(path, "-") == 0;
  }
  return is_printed;
}

static void add_logbook(Arena *arena, const Logbook *logbook, Answer *answer) {
  Json curve = json_array(), routes = json_object();
  VEC_EACH (milestone, logbook->curve) {
    Json point = json_array();
    json_push(arena, &point, json_real(arena, milestone->seconds));
    json_push(arena, &point, json_integer(arena, (int64_t)milestone->open));
    json_push(arena, &curve, point);
  }
  VEC_EACH (record, logbook->routes) {
    Json route = json_object();
    json_set(arena, &route, "trials", json_integer(arena, (int64_t)record->trials));
    json_set(arena, &route, "ticks", json_integer(arena, (int64_t)record->ticks));
    json_set(arena, &route, "certificates", json_integer(arena, (int64_t)record->certificates));
    if (record->trials)
      json_set(arena, &routes, record->route, route);
  }
  answer_set(answer, "curve", curve);
  answer_set(answer, "routes", routes);
}

static void conclude(Call *call, Chart *chart, const Logbook *logbook, double seconds) {
  Arena *arena = &call->arena;
  const Relation relation = chart_relation(chart);
  const PairCounts counts = projection_count(&chart->projection);
  if (!counts.consistent) {
    call_fail(call, "a pair is both proved and refuted, so the book is damaged; run lawbook audit");
    return;
  }
  const size_t classes = bits_count(relation.leading, relation.implies.words);
  Answer answer = answer_new(arena, TEXT("map"));
  answer.verdict = counts.open ? VERDICT_OPEN : VERDICT_ACCEPTED;
  answer.basis = logbook->curve.count ? BASIS_VERIFIED : BASIS_REMEMBERED;
  answer_set(&answer, "laws", json_integer(arena, chart->set->count));
  answer_set(&answer, "classes", json_integer(arena, (int64_t)classes));
  answer_set(&answer, "true", json_integer(arena, (int64_t)counts.proved));
  answer_set(&answer, "false", json_integer(arena, (int64_t)counts.refuted));
  answer_set(&answer, "open", json_integer(arena, (int64_t)counts.open));
  answer_set(&answer, "seconds", json_real(arena, seconds));
  add_logbook(arena, logbook, &answer);
  buffer_printf(&answer.text, "%u laws in %zu classes: %llu true, %llu false, %llu open (%.2f s)\n",
                chart->set->count, classes, (unsigned long long)counts.proved,
                (unsigned long long)counts.refuted, (unsigned long long)counts.open, seconds);
  if (write_views(call, &relation))
    call_raise(call, verdict_status(answer.verdict));
  else
    answer_deliver(call, &answer);
}

static void run(Call *call) {
  const double start = clock_seconds(), seconds = call_number(call, "timeout");
  const Budget budget = call_budget(call, seconds);
  LawSet set;
  if (!call_has(call, "order") && !call_has(call, "laws")) {
    call_fail(call, "say which laws to map, with --order N or --laws FILE");
    return;
  }
  if (!chosen_laws(call, 0, &set))
    return;
  Chart chart;
  Logbook logbook = {};
  chart_start(&chart, &set, session_book(call->session));
  if (expedition_run(call, &chart, seconds > 0 ? &budget : NULL, &logbook) && call->peers.rank == 0)
    conclude(call, &chart, &logbook, clock_seconds() - start);
  chart_free(&chart);
}

const Operation map_operation = {
    .about = {"map", "--order N | --laws FILE", "decide every implication among a set of laws",
              "It goes on from what the book holds, and stops when nothing is open or at the "
              "timeout. Under mpirun, the ranks share the work and leave one book.",
              .served = true, .is_slow = true},
    .options = {law_set_options, options},
    .run = run,
};
