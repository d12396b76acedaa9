// The thirteen phases, in plain words.
#include "engine/world/equations/story.h"

#include "engine/advice/memory.h"
#include "engine/world/equations/advisor.h"
#include "engine/world/session.h"
#include "language/algebra/notation.h"
#include "verify/kernel/kernel.h"
#include "verify/witness/printable.h"

static const char *const outcomes[TRIAL_OUTCOMES] = {
    [TRIAL_MISSED] = "found nothing",
    [TRIAL_EXHAUSTED] = "has nothing more to give",
    [TRIAL_OUT_OF_MEMORY] = "ran out of memory",
    [TRIAL_INTERRUPTED] = "was stopped",
    [TRIAL_PROPOSED] = "proposed a certificate",
    [TRIAL_REFUSED] = "proposed what the kernel refused",
};

typedef struct {
  Answer *answer;
  Json steps;
} Story;

PRINTF_LIKE(4, 5)
static void tell(Story *story, const char *phase, const char *status, const char *format, ...) {
  Arena *arena = story->answer->diagnostics.arena;
  va_list arguments;
  va_start(arguments, format);
  const Text words = text_vformat(arena, format, arguments);
  va_end(arguments);
  Json step = json_object();
  json_set(arena, &step, "phase", json_string(phase));
  json_set(arena, &step, "status", json_string(status));
  json_set(arena, &step, "text", json_text(words));
  json_push(arena, &story->steps, step);
  buffer_printf(&story->answer->text, "    %-15s %s\n", phase, printable(arena, words));
}

// Each route is told once, at its last trial.
static void tell_trials(Story *story, Events events) {
  VEC_EACH (event, events) {
    uint64_t ticks = 0;
    size_t trials = 0;
    bool is_last = true;
    VEC_EACH (other, events)
      if (strcmp(other->turn.route->name, event->turn.route->name) == 0) {
        is_last &= other <= event;
        ticks += other->ticks;
        trials++;
      }
    if (is_last)
      tell(story, event->outcome == TRIAL_PROPOSED ? "coagulation" : "descension", "ADVISORY",
           "%s %s, after %zu trial%s and %llu ticks.", event->turn.route->name,
           outcomes[event->outcome], trials, plural(trials), (unsigned long long)ticks);
  }
}

// Only the evidence at hand can make the trace terminal, whatever the record says.
static void tell_ending(Story *story, const Decision *decision) {
  Arena *arena = story->answer->diagnostics.arena;
  const CertificateKind *kind = decision->certificate->kind;
  tell(story, "distillation", "ADVISORY", "The %s certificate went to the kernel.", kind->name);
  tell(story, "fixation", "PROMOTED_BY_VERIFIER", "The kernel accepted it as %s.",
       cid_short(arena, &evidence_record(decision->evidence)->cid));
  if (kernel_can_survey(kind))
    tell(story, "ceration", "ADVISORY", "Its model is tried on later claims.");
  tell(story, "conjunction", "ADVISORY", "The claim and its evidence were signed together.");
  tell(story, "multiplication", "ADVISORY", "The book answers the claim and its renamings.");
  if (decision->claim.hypothesis_count == 1)
    tell(story, "projection", "ADVISORY", "It is a link for chains to other pairs.");
  tell(story, "perfection", "ADVISORY", "The trace ends in a %s.", terminal_form_name(kind->form));
}

void story_tell(Call *call, const Decision *decision, Answer *answer) {
  Arena *arena = answer->diagnostics.arena;
  EpisodeRecord record;
  if (!memory_recall(session_book(call->session), arena, route_families, &decision->claim, &record))
    return;
  Story story = {answer, json_array()};
  Buffer basin = {.arena = arena};
  basin_write(&basin, claim_basin(&decision->claim));
  buffer_add_string(&answer->text, "\n  How it went:\n");
  tell(&story, "raw matter", "ADVISORY", "The claim came in, with the seed %llu.",
       (unsigned long long)record.task.seed);
  tell(&story, "calcination", "ADVISORY", "It was read: %s.", buffer_text(&basin).data);
  tell(&story, "solution", "ADVISORY", "The book had no answer.");
  tell(&story, "sublimation", "ADVISORY", "The search was advised by %zu hint%s and %zu model%s.",
       record.task.hint_count, plural(record.task.hint_count), record.models.count,
       plural(record.models.count));
  tell_trials(&story, record.events);
  if (decision->certificate &&
      text_equal(record.certificate, cid_text(arena, &evidence_record(decision->evidence)->cid)))
    tell_ending(&story, decision);
  answer_set(answer, "trace", story.steps);
}

// How the trial differs from its record, or NULL.
static const char *replay_event(Call *call, const EpisodeRecord *record, const Event *event,
                                bool *has_certificate) {
  Arena arena = {};
  const Budget budget = call_budget(call, 0);
  Trial trial = {event->turn, .attempt = record->task};
  trial.attempt.arena = &arena;
  trial_run(&trial, &budget);
  VEC_EACH (proposal, trial.attempt.proposals) {
    const Evidence *evidence = certify(&arena, *proposal, &(Diagnostics){.arena = &arena});
    *has_certificate |= evidence && text_equal(cid_text(&arena, &evidence_record(evidence)->cid),
                                               record->certificate);
    trial.outcome = evidence ? trial.outcome : TRIAL_REFUSED;
  }
  arena_free(&arena);
  if (trial.outcome == event->outcome && trial.ticks == event->ticks)
    return NULL;
  return text_format(&call->arena, "%s %s after %llu ticks, and now %s after %llu",
                     event->turn.route->name, outcomes[event->outcome],
                     (unsigned long long)event->ticks, outcomes[trial.outcome],
                     (unsigned long long)trial.ticks)
      .data;
}

bool story_replay(Call *call, const Claim *claim) {
  Arena *arena = &call->arena;
  Book *book = session_book(call->session);
  EpisodeRecord record;
  if (!memory_recall(book, arena, route_families, claim, &record))
    return false;
  Buffer name = {.arena = arena};
  claim_write(&name, claim);
  Answer answer = answer_new(arena, buffer_text(&name));
  KnownModels models = {};
  VEC_EACH (model_name, record.models) {
    const Certificate *model = known_model_get(book, arena, model_name, &answer.diagnostics);
    if (model && signature_equal(model->claim.signature, claim->signature))
      vec_push(arena, &models, model);
  }
  record.task.models = models.items;
  record.task.model_count = models.count;
  bool has_certificate = !record.certificate.size;
  const char *differs = NULL;
  size_t trials = 0;
  VEC_EACH (event, record.events)
    if (!differs && event->outcome != TRIAL_INTERRUPTED &&
        route_applies(event->turn.route, &record.task.claim)) {
      differs = replay_event(call, &record, event, &has_certificate);
      trials++;
    }
  if (differs || !has_certificate)
    diagnose_error(&answer.diagnostics, "replay", NO_SPAN, "%s",
                   differs ? differs : "the certificate is another")
        ->hint = record.is_current ? NULL : "another version of Lawbook made the record";
  const bool is_same = !diagnostics_error(&answer.diagnostics);
  answer.verdict = is_same ? VERDICT_ACCEPTED : VERDICT_REJECTED;
  answer_set(&answer, "reproduced", json_boolean(is_same));
  answer_set(&answer, "trials", json_integer(arena, (int64_t)trials));
  buffer_printf(&answer.text, "%s: the episode was %sreproduced (%zu trial%s)\n", name.data,
                is_same ? "" : "not ", trials, plural(trials));
  answer_deliver(call, &answer);
  return true;
}
