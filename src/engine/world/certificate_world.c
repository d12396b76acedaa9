// The world of evidence that was written before: a certificate, or a bundle of witnesses.
// Each is checked again, so who signed it does not matter.
#include "engine/world/bundle_file.h"
#include "engine/world/recheck.h"
#include "engine/world/world.h"
#include "language/algebra/notation.h"
#include "support/base/utf8.h"
#include "verify/boundary/kernel_door.h"
#include "verify/witness/bundle_walk.h"
#include "verify/witness/printable.h"

enum {
  MOST_LISTED = 20
};

static void write_ruling(Answer *answer, const char *path, Ruling ruling) {
  const Certificate *certificate = ruling.evidence ? evidence_certificate(ruling.evidence) : NULL;
  Buffer *out = &answer->text;
  buffer_printf(out, "%s: %s", path, verdict_name(answer->verdict));
  if (certificate) {
    const size_t more = certificate->claim.goal_count - 1;
    buffer_add_string(out, ": ");
    claim_write(out, &certificate->claim);
    if (more)
      buffer_printf(out, " (and %zu more goal%s)", more, plural(more));
    buffer_printf(out, ": %s", conclusion_name(certificate->kind->conclusion));
    answer_set(answer, "conclusion", json_string(conclusion_name(certificate->kind->conclusion)));
  } else if (ruling.claim) {
    buffer_printf(out, ": %s", printable(answer->diagnostics.arena, ruling.claim->kind));
  }
  buffer_add_byte(out, '\n');
}

static void check_certificate(Subject *subject, Text bytes) {
  Answer *answer = subject_answer(subject, text_of(subject->path));
  const Json *json = utf8_accept(&bytes, &answer->diagnostics)
                         ? json_read(subject->arena, bytes, &answer->diagnostics)
                         : NULL;
  const Certificate *certificate =
      json ? certificate_from_json(subject->arena, json, &answer->diagnostics) : NULL;
  Ruling ruling = {};
  answer->verdict = json ? VERDICT_REJECTED : VERDICT_ERROR;
  if (certificate) {
    Budget budget = attest_budget(subject->call, recheck_budget().tick_limit, 0);
    ruling = boundary_judge_certificate(subject->arena, &(Check){subject->arena, &budget, NULL},
                                        attest_terms(subject->call), certificate);
    attest_ruling(subject->call, ruling, answer);
  }
  diagnostics_locate(&answer->diagnostics, subject->path, bytes, 1);
  write_ruling(answer, subject->path, ruling);
}

// A bundle gives one answer, which is the worst of its witnesses'.
typedef struct {
  Subject *subject;
  Answer *answer;
  size_t counts[VERDICT_COUNT];
  size_t total;
} Review;

static Answer judge(const Subject *subject, Arena *arena, const Dossier *dossier) {
  const Exhibit *root = dossier_root(dossier);
  Answer answer = answer_new(arena, text_of(subject->path));
  Ruling ruling = {};
  if (exhibit_is_refusal(root)) {
    answer.verdict = VERDICT_REJECTED;
    diagnose_error(&answer.diagnostics, "refusal", NO_SPAN, "it is a refusal, not a witness: %s",
                   printable(arena, exhibit_text(root, "message")));
  } else if (recheck(subject->call, dossier, &ruling, &answer.diagnostics)) {
    attest_ruling(subject->call, ruling, &answer);
  }
  write_ruling(&answer, text_format(arena, "  %s", cid_short(arena, &root->cid)).data, ruling);
  return answer;
}

static const void *judge_volume(void *context, const Bundle *bundle, Arena *arena) {
  const Review *review = context;
  const Exhibits rulings = bundle_rulings(arena, bundle);
  Answers *answers = NEW(arena, Answers);
  VEC_EACH (ruling, rulings) {
    const Dossier dossier = bundle_dossier(arena, bundle, *ruling);
    vec_push(arena, answers, judge(review->subject, arena, &dossier));
  }
  return answers;
}

static void gather(void *context, const Bundle *, const void *result, Arena *) {
  Review *review = context;
  Answer *whole = review->answer;
  Arena *arena = whole->diagnostics.arena;
  VEC_EACH (answer, *(const Answers *)result) {
    const Diagnostic *error = diagnostics_error(&answer->diagnostics);
    if (review->total++ == 0 && answer->certificate) {
      whole->terminal_form = answer->terminal_form;
      whole->certificate = text_copy(arena, text_of(answer->certificate)).data;
    }
    if (review->counts[answer->verdict]++ >= MOST_LISTED)
      continue;
    buffer_add(&whole->text, buffer_text(&answer->text));
    if (error)
      diagnose_error(&whole->diagnostics, error->code, NO_SPAN, "%s", error->message);
  }
}

static void check_bundle(Subject *subject, Text bytes) {
  Answer *answer = subject_answer(subject, text_of(subject->path));
  Review review = {subject, .answer = answer};
  const int jobs = subject->is_only ? subject->call->jobs : 1;
  const char *fault =
      bundle_walk(subject->arena, bytes, &(BundleWalk){jobs, &review, judge_volume, gather});
  const size_t accepted = review.counts[VERDICT_ACCEPTED];
  if (fault || !review.total)
    diagnose_error(&answer->diagnostics, "bundle", NO_SPAN, "%s",
                   fault ? fault : "it holds no witness");
  answer->verdict = fault || review.counts[VERDICT_REJECTED]   ? VERDICT_REJECTED
                    : review.total && accepted == review.total ? VERDICT_ACCEPTED
                                                               : VERDICT_OPEN;
  answer->basis = answer->verdict == VERDICT_ACCEPTED ? BASIS_VERIFIED : BASIS_ADVISORY;
  if (answer->verdict != VERDICT_ACCEPTED || review.total > 1)
    answer->terminal_form = answer->certificate = NULL;
  answer_set(answer, "witnesses", json_integer(subject->arena, (int64_t)review.total));
  answer_set(answer, "rechecked", json_integer(subject->arena, (int64_t)accepted));
  diagnostics_locate(&answer->diagnostics, subject->path, (Text){}, 1);
  const Text listed = text_copy(subject->arena, buffer_text(&answer->text));
  answer->text.size = 0;
  buffer_printf(&answer->text, "%s: %s: %zu of %zu witnesses hold when checked again\n%s",
                subject->path, verdict_name(answer->verdict), accepted, review.total, listed.data);
}

static void check(Subject *subject) {
  Diagnostics diagnostics = {.arena = subject->arena};
  MappedFile file;
  if (!call_map(subject->call, subject->arena, subject->path, &file, &diagnostics)) {
    subject_fail(subject, &diagnostics, (Text){});
    return;
  }
  if (bundle_recognises(file.bytes) || text_ends_with(text_of(subject->path), ".proof"))
    check_bundle(subject, file.bytes);
  else
    check_certificate(subject, file.bytes);
  file_unmap(&file);
}

static bool recognises(Text bytes) {
  return bundle_recognises(bytes) ||
         (text_contains(bytes, "\"kind\"") && text_contains(bytes, "\"hypotheses\"") &&
          text_contains(bytes, "\"body\""));
}

const World certificate_world = {
    .name = "equations",
    .parses = "laws as text or by number; certificates as JSON, and bundles",
    .routes = "completion, finite and infinite countermodels, and all that the book implies",
    .verifies = "certificates, by the kernel",
    .extensions = ".proof",
    .recognises = recognises,
    .check = check,
};
