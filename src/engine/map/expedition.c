// The loop of a map's workers.
#include "engine/map/expedition.h"

#include "engine/map/agenda.h"
#include "engine/map/exchange.h"
#include "engine/world/equations/advisor.h"
#include "support/os/workers.h"
#include "verify/kernel/kernel.h"

enum {
  GROWTH_OF_GOALS = 8, // after a trial that settled some
  // Counting the pairs takes at most one part in this many of the time.
  COUNTING_SHARE = 100,
};

#define LEAST_SECONDS_BETWEEN_COUNTS 0.1
#define SECONDS_BETWEEN_SAVES 2.0

typedef struct {
  Call *call;
  Chart *chart;
  Budget budget;
  double start;
  Exchange exchange;
  Advisor *advisor;

  // The chart's lock guards the rest, and the call's arena.
  Agenda agenda;
  Logbook *logbook;
  Event previous;
  double next_count;
  double next_save;
} Expedition;

static void keep(void *context, const Evidence *evidence) {
  Chart *chart = ((Expedition *)context)->chart;
  const Certificate *certificate = evidence_certificate(evidence);
  Arena scratch = {};
  book_add(chart->book, evidence);
  if (kernel_can_survey(certificate->kind)) {
    const ModelName name = model_name(&scratch, certificate);
    known_model_put(chart->book, &scratch, &name, certificate);
  }
  chart_learn(chart, &scratch, evidence);
  arena_free(&scratch);
}

// Says how many certificates were new.
static size_t absorb(Expedition *expedition, const Attempt *attempt) {
  Diagnostics diagnostics = {.arena = attempt->arena};
  size_t kept = 0;
  VEC_EACH (proposal, attempt->proposals) {
    const Parts parts = chart_news(expedition->chart, attempt->arena, *proposal);
    VEC_EACH (part, parts) {
      const Evidence *evidence = certify(attempt->arena, *part, &diagnostics);
      if (!evidence)
        continue;
      exchange_send(&expedition->exchange, evidence);
      keep(expedition, evidence);
      kept++;
    }
  }
  if (diagnostics.list.count)
    call_show(expedition->call, &diagnostics);
  return kept;
}

static void report(Expedition *expedition) {
  const double now = clock_seconds(), elapsed = now - expedition->start;
  if (now >= expedition->next_save) {
    attempts_save(&expedition->agenda.attempts);
    expedition->next_save = now + SECONDS_BETWEEN_SAVES;
  }
  if (now < expedition->next_count)
    return;
  const PairCounts counts = projection_count(&expedition->chart->projection);
  expedition->next_count =
      now + MAX(COUNTING_SHARE * (clock_seconds() - now), LEAST_SECONDS_BETWEEN_COUNTS);
  call_progress(expedition->call, elapsed / (expedition->budget.deadline - expedition->start),
                "%llu true, %llu false, %llu open", (unsigned long long)counts.proved,
                (unsigned long long)counts.refuted, (unsigned long long)counts.open);
  Logbook *logbook = expedition->logbook;
  if (!logbook->curve.count || vec_last(&logbook->curve).open != counts.open)
    vec_push(&expedition->call->arena, &logbook->curve, (Milestone){elapsed, counts.open});
}

static void note_trial(Expedition *expedition, const Trial *trial, size_t certificates,
                       size_t settled) {
  const Event event = {trial->turn, trial->ticks, trial->outcome};
  advisor_note(expedition->advisor, BASIN_MAPS,
               expedition->previous.ticks ? &expedition->previous : NULL, &event, certificates,
               settled - MIN(settled, certificates));
  expedition->previous = event;
}

// Runs one trial, with the chart's lock released meanwhile. True if another should follow.
static bool try_task(Expedition *expedition, Task *task, Arena *arena) {
  Agenda *agenda = &expedition->agenda;
  Trial trial = {task->turn, agenda_attempt(agenda, arena, task), .route_is_spent = true};
  trial.attempt.seed = expedition->call->seed;
  const size_t was_open = task->open_goals;
  pthread_mutex_unlock(&expedition->chart->lock);
  if (trial.attempt.claim.goal_count && route_applies(task->turn.route, &trial.attempt.claim))
    trial_run(&trial, &expedition->budget);
  const size_t kept = absorb(expedition, &trial.attempt);
  exchange_poll(&expedition->exchange);
  pthread_mutex_lock(&expedition->chart->lock);

  RouteRecord *record = &expedition->logbook->routes.items[task->turn.place];
  *record = (RouteRecord){record->route, record->trials + 1, record->ticks + trial.ticks,
                          record->certificates + kept};
  if (trial.ticks)
    note_trial(expedition, &trial, kept,
               kept ? was_open - MIN(was_open, agenda_open_goals(agenda, task)) : 0);
  const bool is_spent = trial.route_is_spent && task->has_every_goal;
  const bool goes_on = kept && !task->has_every_goal;
  if (!goes_on && trial.outcome != TRIAL_INTERRUPTED)
    attempts_note(&agenda->attempts, &task->turn, task->hypothesis, is_spent);
  task->most_goals = MIN(task->most_goals * GROWTH_OF_GOALS, expedition->chart->set->count);
  return goes_on;
}

static void work(void *context, int) {
  Expedition *expedition = context;
  Budget budget = expedition->budget;
  Arena arena = {};
  pthread_mutex_lock(&expedition->chart->lock);
  for (Task task; budget_look(&budget) && agenda_next(&expedition->agenda, &task);) {
    do
      arena_reset(&arena);
    while (try_task(expedition, &task, &arena));
    report(expedition);
  }
  pthread_mutex_unlock(&expedition->chart->lock);
  arena_free(&arena);
}

bool expedition_run(Call *call, Chart *chart, const Budget *budget, Logbook *logbook) {
  if (!budget)
    return chart_load(chart, call, NULL, NULL);
  Advisor *advisor = advisor_open(call);
  const Schedule schedule = *advisor_schedule(advisor, BASIN_MAPS);
  Expedition expedition = {call,
                           chart,
                           *budget,
                           clock_seconds(),
                           .advisor = advisor,
                           .logbook = logbook,
                           .agenda = agenda_new(&call->arena, chart, &schedule)};
  expedition.next_save = expedition.start + SECONDS_BETWEEN_SAVES;
  expedition.agenda.rank = call->peers.rank;
  expedition.agenda.ranks = MAX(call->peers.count, 1);
  expedition.exchange = (Exchange){call,         keep,
                                   &expedition,  &expedition.agenda.attempts,
                                   &chart->lock, .lock = PTHREAD_MUTEX_INITIALIZER};
  VEC_EACH (route, schedule.routes)
    vec_push(&call->arena, &logbook->routes,
             (RouteRecord){.route = text_copy(&call->arena, text_of((*route)->name)).data});

  const bool is_loaded = chart_load(chart, call, exchange_send, &expedition.exchange);
  exchange_start(&expedition.exchange);
  if (is_loaded)
    workers_run(call->jobs, work, &expedition);
  exchange_finish(&expedition.exchange);
  if (is_loaded)
    attempts_save(&expedition.agenda.attempts);
  advisor_close(advisor);
  if (!is_loaded)
    return false;
  chart_note_models(chart);
  Diagnostics diagnostics = {.arena = &call->arena};
  return book_flush(chart->book, &diagnostics) || call_fail_with(call, &diagnostics);
}
