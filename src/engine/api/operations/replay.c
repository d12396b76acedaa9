// lawbook replay: runs a recorded check again, and compares.
#include "engine/api/operation.h"
#include "engine/world/bundle_file.h"
#include "engine/world/equations/problem.h"
#include "engine/world/equations/story.h"
#include "engine/world/recheck.h"
#include "engine/world/session.h"
#include "remember/book/entry.h"
#include "verify/boundary/kernel_door.h"
#include "verify/witness/bundle_walk.h"
#include "verify/witness/printable.h"

// How the new ruling differs from the recorded one, or NULL.
static const char *difference(Arena *arena, const Dossier *recorded, Ruling ruling) {
  const Exhibit *root = dossier_root(recorded);
  const Text was = exhibit_is_witness(root) ? TEXT("a witness") : exhibit_text(root, "reasonCode");
  const char *is = ruling.evidence ? "a witness" : refusal_code(ruling.reason);
  if (!text_is(was, is))
    return text_format(arena, "it was %s, and is now %s%s%s", printable(arena, was), is,
                       ruling.evidence ? "" : ": ", ruling.evidence ? "" : ruling.message)
        .data;
  if (ruling.evidence &&
      !cid_equal(&evidence_record(ruling.evidence)->cid, &dossier_evidence(recorded)->cid))
    return "it holds again, but with other evidence";
  return NULL;
}

static void replay_dossier(Call *call, Arena *arena, const Dossier *recorded) {
  const Cid *cid = &dossier_root(recorded)->cid;
  Answer answer = answer_new(arena, cid_text(arena, cid));
  Diagnostics found = {.arena = arena};
  Ruling ruling;
  if (recheck(call, recorded, &ruling, &found)) {
    const char *differs = difference(arena, recorded, ruling);
    const char *outcome = ruling.evidence ? "witness" : refusal_code(ruling.reason);
    const bool is_undecided = differs && !ruling.evidence && !refusal_rejects(ruling.reason);
    answer.verdict = !differs ? VERDICT_ACCEPTED : is_undecided ? VERDICT_OPEN : VERDICT_REJECTED;
    answer.basis = differs ? BASIS_ADVISORY : BASIS_VERIFIED;
    answer_set(&answer, "outcome", json_string(outcome));
    answer_set(&answer, "reproduced", json_boolean(!differs));
    buffer_printf(&answer.text, "%s: %s (%s)\n", cid_short(arena, cid),
                  differs ? "not reproduced" : "reproduced", outcome);
    if (differs)
      diagnose_error(&answer.diagnostics, "replay", NO_SPAN, "%s", differs);
    // As with `verify`, a script must not take a refusal for a witness.
    if (!ruling.evidence && !differs)
      answer.verdict = VERDICT_REJECTED;
  } else {
    answer.diagnostics = found;
    buffer_printf(&answer.text, "%s: open\n", cid_short(arena, cid));
  }
  answer_deliver(call, &answer);
}

static void replay_volume(void *call, const Bundle *bundle, const void *, Arena *arena) {
  const Exhibits rulings = bundle_rulings(arena, bundle);
  Arena scratch = {};
  VEC_EACH (ruling, rulings) {
    const Dossier dossier = bundle_dossier(&scratch, bundle, *ruling);
    replay_dossier(call, &scratch, &dossier);
    arena_reset(&scratch);
  }
  arena_free(&scratch);
}

static void replay_file(Call *call, const char *name, Diagnostics *diagnostics) {
  MappedFile file;
  if (!call_map(call, &call->arena, name, &file, diagnostics))
    return;
  const char *fault =
      bundle_walk(&call->arena, file.bytes, &(BundleWalk){1, call, .deliver = replay_volume});
  if (fault) {
    Answer answer = answer_new(&call->arena, text_of(name));
    answer.verdict = VERDICT_REJECTED;
    diagnose_error(&answer.diagnostics, "bundle", NO_SPAN, "%s: %s", name, fault);
    answer_deliver(call, &answer);
  }
  file_unmap(&file);
}

static void replay_entry(Call *call, const char *name, Diagnostics *diagnostics) {
  Book *book = session_book(call->session);
  BookEntry entry;
  const char *fault;
  if (!book_identify(book, &call->arena, text_of(name), &entry, diagnostics))
    return;
  const Dossier *dossier = entry_dossier(book, &call->arena, &entry, &fault);
  if (!dossier) {
    diagnose_error(diagnostics, "book", NO_SPAN, "%s cannot be opened: %s", name, fault);
    return;
  }
  replay_dossier(call, &call->arena, dossier);
  const Certificate *certificate =
      dossier_has_certificate(dossier) ? dossier_certificate(&call->arena, dossier, &fault) : NULL;
  if (certificate && certificate->claim.goal_count == 1)
    story_replay(call, &certificate->claim);
}

static void replay_claim(Call *call, const char *text, Diagnostics *diagnostics) {
  Problem problem;
  if (problem_read(&call->arena, &(Statement){STATED_AS_LINE, "", text_of(text), .line = 1},
                   (Text){}, &problem, diagnostics) &&
      !story_replay(call, &problem.claim))
    diagnose_error(diagnostics, "unknown-entry", NO_SPAN, "the book remembers no episode of %s",
                   text);
}

static void run(Call *call) {
  if (!attest_begin(call))
    return;
  VEC_EACH (name, call->arguments) {
    Diagnostics diagnostics = {.arena = &call->arena};
    CidRange range;
    if (!call_has_file(call, *name) && cid_range_parse(text_of(*name), &range))
      replay_entry(call, *name, &diagnostics);
    else if (!call_has_file(call, *name) && text_contains(text_of(*name), "=>"))
      replay_claim(call, *name, &diagnostics);
    else
      replay_file(call, *name, &diagnostics);
    if (diagnostics_error(&diagnostics))
      call_fail_with(call, &diagnostics);
  }
}

const Operation replay_operation = {
    .about = {"replay", "FILE.proof | ID | 'HYPOTHESIS => GOAL'...",
              .summary = "run a recorded check or episode again, and compare"},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {trust_options},
    .run = run,
};
