// lawbook pocket feedback: how it went when these pockets were used together.
#include "engine/api/operation.h"
#include "engine/world/aisp/model.h"
#include "engine/world/aisp/pockets.h"
#include "engine/world/session.h"

static const Option options[] = {
    {"success", LAWBOOK_OPTION_FLAG, .help = "they worked"},
    {"failure", LAWBOOK_OPTION_FLAG, .help = "they did not; search then keeps them apart"},
    {"reset", LAWBOOK_OPTION_FLAG, .help = "forget their affinities, and so lift a veto"},
    {"query", LAWBOOK_OPTION_TEXT, "TEXT",
     .help = "what they were found for, so that θ learns too"},
    {},
};

static bool refine(Call *call, PocketIds ids, Diagnostics *diagnostics) {
  Book *book = session_book(call->session);
  SignalSource source;
  Target target;
  if (!signal_source_open(call, &source) ||
      !target_read(&source, call_has(call, "query") ? call_text(call, "query") : "", &target))
    return false;
  const BeamSetting setting = {book, &target, fitness_weights(book, diagnostics), diagnostics};
  const Beam *beam = beam_empty(&setting);
  VEC_EACH (id, ids) {
    const Pocket *pocket = pocket_find(book, *id, diagnostics);
    if (!pocket || pocket->header->maker != target.maker)
      return call_fail(call, "the query's signal and the pockets' have different makers");
    beam = beam_extend(&setting, beam, pocket);
  }
  fitness_learn(book, beam->factors, call_has(call, "success"));
  return true;
}

static void learn(const Call *call, PocketIds ids) {
  Book *book = session_book(call->session);
  const bool resets = call_has(call, "reset"), succeeded = call_has(call, "success");
  VEC_EACH (id, ids) {
    if (!resets)
      membrane_change(book, *id, succeeded ? MEMBRANE_SUCCEEDED : MEMBRANE_FAILED, 0);
    VEC_EACH (other, ids)
      if (resets)
        affinity_reset(book, *id, *other);
      else if (other == id + 1)
        affinity_learn(book, *id, *other, succeeded);
  }
}

static void report(Call *call, PocketIds ids, Diagnostics *diagnostics) {
  Arena *arena = &call->arena;
  Book *book = session_book(call->session);
  VEC_EACH (id, ids) {
    const Pocket *pocket = pocket_find(book, *id, diagnostics);
    if (!pocket)
      continue;
    Answer answer = answer_new(arena, pocket_id_text(arena, *id));
    answer.verdict = VERDICT_ACCEPTED;
    answer.details = pocket_to_json(arena, pocket);
    buffer_printf(&answer.text, "%.12s  confidence %.3f", answer.id.text.data,
                  membrane_confidence(&pocket->membrane));
    double affinity;
    if (id > ids.items && affinity_of(book, id[-1], *id, &affinity, diagnostics)) {
      answer_set(&answer, "affinity", json_real(arena, affinity));
      buffer_printf(&answer.text, ", affinity %g with the one before%s", affinity,
                    affinity < VETO_THRESHOLD ? ": vetoed" : "");
    }
    buffer_add_byte(&answer.text, '\n');
    answer_deliver(call, &answer);
  }
}

static void run(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  PocketIds ids = {};
  if (call_has(call, "success") + call_has(call, "failure") + call_has(call, "reset") != 1) {
    call_fail(call, "give one of --success, --failure and --reset");
    return;
  }
  const bool refines =
      (call_has(call, "query") || call_has(call, "vector")) && !call_has(call, "reset");
  if (!call_pocket_ids(call, &ids) || (refines && !refine(call, ids, &diagnostics)))
    return;
  learn(call, ids);
  if (book_flush(session_book(call->session), &diagnostics))
    report(call, ids, &diagnostics);
  else
    call_fail_with(call, &diagnostics);
}

const Operation pocket_feedback_operation = {
    .about = {"pocket feedback", "ID... --success|--failure|--reset",
              "say how pockets did when they were used in this order", .served = true},
    .least_arguments = 1,
    .most_arguments = 100,
    .options = {options, signal_options, model_options},
    .run = run,
};
