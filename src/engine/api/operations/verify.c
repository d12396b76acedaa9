// lawbook verify: core verification of bundles.
#include "engine/api/operation.h"
#include "engine/world/attest.h"
#include "engine/world/bundle_file.h"

static void verify_file(Call *call, Answer *answer, const char *name) {
  static const Verdict verdicts[] = {[CORE_ACCEPTED] = VERDICT_ACCEPTED,
                                     [CORE_OPEN] = VERDICT_OPEN,
                                     [CORE_REJECTED] = VERDICT_REJECTED};
  Arena *arena = answer->diagnostics.arena;
  MappedFile file;
  answer->verdict = VERDICT_ERROR;
  if (!call_map(call, arena, name, &file, &answer->diagnostics))
    return;
  const CoreReport report = core_verify(arena, attest_core_request(call), name, file.bytes);
  answer->verdict = verdicts[report.verdict];
  answer->basis = report.verdict == CORE_ACCEPTED ? BASIS_VERIFIED : BASIS_ADVISORY;
  answer->details = report.details;
  answer->text = report.text;
  if (call->json && report.verdict != CORE_ACCEPTED)
    diagnose_error(&answer->diagnostics, "verify", NO_SPAN, "%s",
                   json_as_text(json_get(&report.details, "reason")).data);
  file_unmap(&file);
}

static void run(Call *call) {
  if (!attest_begin(call))
    return;
  Arena arena = {};
  VEC_EACH (name, call->arguments) {
    Answer answer = answer_new(&arena, text_of(*name));
    verify_file(call, &answer, *name);
    answer_deliver(call, &answer);
    arena_reset(&arena);
  }
  arena_free(&arena);
}

const Operation verify_operation = {
    .about = {"verify", "FILE...", "check a bundle's bytes, CIDs, signatures and references",
              "Says who signed each witness, and whether you trust them. It runs no parser, "
              "checker or solver; `lawbook check FILE.proof` does that.",
              .served = true},
    .least_arguments = 1,
    .most_arguments = ANY_NUMBER,
    .options = {trust_options},
    .run = run,
};
