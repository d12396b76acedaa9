// The way of one claim: book, search, boundary, book.
#include "engine/world/equations/decider.h"

#include "engine/advice/memory.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/equations/curriculum.h"
#include "engine/world/equations/least.h"
#include "engine/world/equations/recall.h"
#include "engine/world/session.h"
#include "language/certificate/exclusion.h"

enum {
  // Up to this round, a search costs less than going through all that the book holds.
  LAST_CHEAP_ROUND = 2,
  FIRST_ROUND_WITH_MODELS = 4,
  LAST_ROUND_OF_A_STAGE = 5,
  LAST_ROUND_BEFORE_CURRICULUM = 6,
};

struct Decider {
  Call *call;
  DeciderSettings settings;
  Book *book;
  Recall *recall;
  Arena arena;
  Advisor *advisor;
  Cores cores;
  Arena *scratches; // one for each worker
};

Decider *decider_open(Call *call, DeciderSettings settings) {
  Decider *decider = heap_allocate(1, sizeof *decider);
  *decider = (Decider){call, settings, session_book(call->session), .cores = {.count = call->jobs}};
  decider->recall = recall_open(decider->book);
  decider->advisor = advisor_open(call);
  decider->scratches = NEW_ARRAY(&decider->arena, Arena, (size_t)call->jobs);
  return decider;
}

void decider_close(Decider *decider) {
  for (int i = 0; i < decider->call->jobs; i++)
    arena_free(&decider->scratches[i]);
  advisor_close(decider->advisor);
  recall_close(decider->recall);
  arena_free(&decider->arena);
  free(decider);
}

void decision_conclude(Decision *decision, const Evidence *evidence, size_t goal, Basis basis,
                       const char *route) {
  const Certificate *whole = evidence_certificate(evidence);
  decision->evidence = evidence;
  decision->certificate =
      whole->claim.goal_count == 1
          ? whole
          : certificate_narrow(decision->episode.diagnostics->arena, whole, goal);
  decision->verdict = whole->kind->conclusion == CONCLUDES_FALSE ? VERDICT_FALSE : VERDICT_TRUE;
  decision->basis = basis;
  decision->route = route;
}

static bool look_up(Decision *decision, Deriver *deriver) {
  size_t goal;
  const Evidence *entry = derive_find(deriver, &decision->claim, &goal);
  if (entry && certificate_answers(evidence_certificate(entry), decision->finite))
    decision_conclude(decision, entry, goal, BASIS_REMEMBERED, "book");
  else if (entry)
    episode_learn(&decision->episode, entry);
  return decision->evidence;
}

static bool derive(Decider *decider, Decision *decision, Deriver *deriver, RecallDepth depth) {
  if (decider->settings.ignores_entries)
    return false;
  const Evidence *evidence =
      recall_derived(decider->recall, deriver, &decision->claim, decision->finite, depth);
  if (!evidence)
    return false;
  decision_conclude(decision, evidence, 0, BASIS_REMEMBERED, "projection");
  if (!decider->settings.read_only)
    decision->ticket = book_add_derived(decider->book, evidence, deriver->sources);
  return true;
}

static void keep(Decider *decider, Decision *decision, const Evidence *evidence) {
  if (decider->settings.read_only)
    return;
  decision->ticket = book_add(decider->book, evidence);
  recall_note(decider->recall, decision->episode.diagnostics->arena,
              evidence_certificate(evidence));
}

// Gives the episode its schedule and its advice, once the book's quick answers have failed.
static void prepare(Decider *decider, Decision *decision) {
  Episode *episode = &decision->episode;
  Attempt *task = &episode->task;
  Arena *arena = episode->diagnostics->arena;
  if (decider->settings.seconds == 0 && !decider->settings.only_plans)
    return;
  const KnownModels models =
      recall_models(decider->recall, task->claim.signature, episode->diagnostics);
  task->models = models.items;
  task->model_count = models.count;
  Laws hints = {(Law *)task->hints, task->hint_count, task->hint_count};
  advisor_hint(decider->advisor, arena, task->claim.signature, &hints);
  task->hints = hints.items;
  task->hint_count = hints.count;
  episode_schedule(episode, advisor_schedule(decider->advisor, claim_basin(&task->claim)));
  EpisodeRecord earlier;
  if (!hints.count && memory_recall(decider->book, arena, route_families, &task->claim, &earlier) &&
      earlier.is_current && !earlier.certificate.size && earlier.task.seed == task->seed)
    episode_resume(episode, earlier.events);
}

static void remember_episode(Decider *decider, Decision *decision) {
  const Episode *episode = &decision->episode;
  Arena *arena = episode->diagnostics->arena;
  if (episode->events.count == episode->resumed_events || decider->settings.read_only ||
      !book_folder(decider->book))
    return;
  const Basin basin = claim_basin(&decision->claim);
  EpisodeRecord record = {episode->task, episode->finite, .events = episode->events};
  bool used_models = false;
  for (size_t i = episode->resumed_events; i < episode->events.count; i++) {
    const Event *event = &episode->events.items[i];
    const bool has_settled = episode->answer && event->turn.route == episode->decisive.route &&
                             event->turn.round == episode->decisive.round;
    advisor_note(decider->advisor, basin, i > episode->resumed_events ? event - 1 : NULL, event,
                 has_settled, 0);
    used_models |= event->turn.round >= FIRST_ROUND_WITH_MODELS;
    if (has_settled)
      record.certificate = cid_text(arena, &evidence_record(episode->answer)->cid);
  }
  for (size_t i = 0; used_models && i < episode->task.model_count; i++)
    vec_push(arena, &record.models, model_name(arena, episode->task.models[i]));
  memory_keep(decider->book, arena, &record);
  advisor_conclude(decider->advisor);
}

static bool search(Decider *decider, Decision *decision, int last_round) {
  Episode *episode = &decision->episode;
  if (decider->settings.seconds == 0 || decider->settings.only_plans)
    return false;
  size_t kept = episode->obstructions.count;
  episode_run(episode, last_round);
  while (!episode->answer && kept < episode->obstructions.count)
    keep(decider, decision, episode->obstructions.items[kept++]);
  if (!episode->answer)
    return false;
  keep(decider, decision, episode->answer);
  decision_conclude(decision, episode->answer, 0, BASIS_VERIFIED, episode->decisive.route->name);
  return true;
}

static bool approach(Decider *decider, Decision *decision) {
  if (!decider->settings.uses_curriculum || decider->settings.only_plans ||
      decider->settings.seconds == 0)
    return false;
  if (search(decider, decision, LAST_ROUND_BEFORE_CURRICULUM))
    return true;
  curriculum_run(&decision->episode, LAST_ROUND_OF_A_STAGE);
  return false; // the next search keeps what it found
}

static void minimise(Decider *decider, Decision *decision) {
  const Evidence *before = decision->evidence;
  decision->searched_below =
      decision_minimise(decision, call_budget(decider->call, decider->settings.seconds));
  if (decision->evidence != before)
    keep(decider, decision, decision->evidence);
  const Evidence *exclusion =
      claim_exclusion(decision->episode.diagnostics->arena, &decision->claim,
                      decision->searched_below - 1, false, 1);
  decision->excluded_size =
      exclusion ? ((const Exclusion *)evidence_certificate(exclusion)->body)->size : 0;
}

static void exclude(Decider *decider, Decision *decision) {
  enum {
    MOST_SECONDS = 20
  }; // so that it can be checked again
  const Evidence *exclusion =
      claim_exclusion(decision->episode.diagnostics->arena, &decision->claim, UINT32_MAX, true,
                      MIN(MAX(decider->settings.seconds, 1), MOST_SECONDS));
  if (!exclusion)
    return;
  episode_learn(&decision->episode, exclusion);
  keep(decider, decision, exclusion);
}

Decision *decider_decide(Decider *decider, int worker, const Claim *claim, Laws hints,
                         Diagnostics *diagnostics) {
  const double start = clock_seconds();
  const DeciderSettings settings = decider->settings;
  Decision *decision = NEW(diagnostics->arena, Decision);
  *decision = (Decision){*claim, settings.finite,
                         .episode = {.task = {.claim = *claim,
                                              .seed = decider->call->seed,
                                              .hints = hints.items,
                                              .hint_count = hints.count},
                                     .finite = settings.finite,

                                     .budget = call_budget(decider->call, settings.seconds),
                                     .cores = &decider->cores,
                                     .diagnostics = diagnostics,
                                     .scratch = &decider->scratches[worker]}};
  episode_start(&decision->episode);
  Deriver deriver = {decider->book, diagnostics->arena, .diagnostics = diagnostics};
  atomic_fetch_add(&decider->cores.busy, 1);
  bool is_decided = (!settings.ignores_entries && look_up(decision, &deriver)) ||
                    derive(decider, decision, &deriver, RECALL_QUICKLY);
  if (!is_decided) {
    prepare(decider, decision);
    is_decided = search(decider, decision, LAST_CHEAP_ROUND) ||
                 derive(decider, decision, &deriver, RECALL_THOROUGHLY) ||
                 approach(decider, decision) || search(decider, decision, LAST_ROUND);
    remember_episode(decider, decision);
  }
  atomic_fetch_sub(&decider->cores.busy, 1);
  if (settings.smallest && decision->verdict == VERDICT_FALSE)
    minimise(decider, decision);
  if (settings.excludes && !is_decided)
    exclude(decider, decision);
  if (!is_decided && settings.only_plans)
    decision->limit = "--dry-run";
  else if (!is_decided)
    decision->limit = settings.seconds > 0 ? episode_limit(&decision->episode)
                                           : budget_limit_name(BUDGET_OUT_OF_TIME);
  decision->seconds = clock_seconds() - start;
  return decision;
}

void decision_free(Decision *decision) {
  episode_free(&decision->episode);
}
