// The way of one claim: book, search, boundary, book.
#include "engine/world/equations/decider.h"

#include "engine/world/equations/least.h"
#include "engine/world/equations/recall.h"
#include "engine/world/session.h"
#include "language/certificate/exclusion.h"

// Up to this round, a search costs less than going through all that the book holds.
enum {
  LAST_CHEAP_ROUND = 2
};

struct Decider {
  Call *call;
  DeciderSettings settings;
  Book *book;
  Recall *recall;
  Arena arena;
  Schedule schedule;
  Cores cores;
  Arena *scratches; // one for each worker
};

Decider *decider_open(Call *call, DeciderSettings settings) {
  Decider *decider = heap_allocate(1, sizeof *decider);
  *decider = (Decider){call, settings, session_book(call->session), .cores = {.count = call->jobs}};
  decider->recall = recall_open(decider->book);
  decider->schedule = schedule_among(&decider->arena, schedule_fixed(&decider->arena),
                                     text_of(call_text(call, "routes")));
  decider->scratches = NEW_ARRAY(&decider->arena, Arena, (size_t)call->jobs);
  return decider;
}

void decider_close(Decider *decider) {
  for (int i = 0; i < decider->call->jobs; i++)
    arena_free(&decider->scratches[i]);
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

static bool search(Decider *decider, Decision *decision, int last_round) {
  Episode *episode = &decision->episode;
  if (decider->settings.seconds == 0)
    return false;
  const KnownModels models =
      recall_models(decider->recall, decision->claim.signature, episode->diagnostics);
  episode->task.models = models.items;
  episode->task.model_count = models.count;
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
                                     .schedule = &decider->schedule,
                                     .budget = call_budget(decider->call, settings.seconds),
                                     .cores = &decider->cores,
                                     .diagnostics = diagnostics,
                                     .scratch = &decider->scratches[worker]}};
  episode_start(&decision->episode);
  Deriver deriver = {decider->book, diagnostics->arena, .diagnostics = diagnostics};
  atomic_fetch_add(&decider->cores.busy, 1);
  const bool is_decided = look_up(decision, &deriver) ||
                          derive(decider, decision, &deriver, RECALL_QUICKLY) ||
                          search(decider, decision, LAST_CHEAP_ROUND) ||
                          derive(decider, decision, &deriver, RECALL_THOROUGHLY) ||
                          search(decider, decision, LAST_ROUND);
  atomic_fetch_sub(&decider->cores.busy, 1);
  if (settings.smallest && decision->verdict == VERDICT_FALSE)
    minimise(decider, decision);
  if (settings.excludes && !is_decided)
    exclude(decider, decision);
  if (!is_decided)
    decision->limit = settings.seconds > 0 ? episode_limit(&decision->episode)
                                           : budget_limit_name(BUDGET_OUT_OF_TIME);
  decision->seconds = clock_seconds() - start;
  return decision;
}

void decision_free(Decision *decision) {
  episode_free(&decision->episode);
}
