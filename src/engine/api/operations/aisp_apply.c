// lawbook aisp apply: one document edits another, if that keeps its invariants.
#include "engine/api/operation.h"
#include "engine/authoring/edit.h"
#include "engine/world/aisp/reasoner.h"
#include "engine/world/aisp/rewrite.h"
#include "engine/world/attest.h"
#include "verify/meaning/amendment.h"

static const Option options[] = {
    {"write", LAWBOOK_OPTION_FLAG, .help = "replace the document", .letter = 'w', .local = true},
    {},
};

static Verdict judge(Call *call, const AispDocument *before, const AispDocument *after,
                     Answer *answer) {
  Arena *arena = &call->arena;
  Reasoner reasoner = call_reasoner(call, arena);
  const AispTheory *old = aisp_lower(arena, before, NULL, &(Diagnostics){.arena = arena});
  const AispFindings findings =
      aisp_check_amendment(&reasoner, old, aisp_lower(arena, after, NULL, &answer->diagnostics));
  aisp_locate(after, "the result", &answer->diagnostics);
  Verdict verdict = diagnostics_error(&answer->diagnostics) ? VERDICT_REJECTED : VERDICT_ACCEPTED;
  VEC_EACH (finding, findings) {
    const bool is_refuted = finding->status == AISP_CLAIM_REFUTED,
               stops = is_refuted || (finding->is_required && !finding->status);
    if (finding->status != AISP_CLAIM_VERIFIED)
      (stops ? diagnose_error : diagnose_warning)(
          &answer->diagnostics, finding->kind, NO_SPAN, "%s `%.*s`: %s",
          is_refuted ? "the edit breaks" : "not checked:", TEXT_ARGS(finding->text),
          finding->detail);
    verdict = is_refuted                             ? VERDICT_REJECTED
              : stops && verdict == VERDICT_ACCEPTED ? VERDICT_OPEN
                                                     : verdict;
  }
  return verdict;
}

static void run(Call *call) {
  const char *path = call->arguments.items[1];
  Answer answer = answer_new(&call->arena, text_of(path));
  const AispDocument *documents[2] = {};
  Text edit;
  if (call_read_text(call, &call->arena, call->arguments.items[0], &edit, &answer.diagnostics))
    documents[0] =
        aisp_read_one(&call->arena, call->arguments.items[0], edit, true, &answer.diagnostics);
  documents[1] = call_read_document(call, &call->arena, path, &answer.diagnostics);
  if (diagnostics_error(&answer.diagnostics) ? !call_fail_with(call, &answer.diagnostics)
                                             : !attest_begin(call))
    return;
  const Text result = aisp_amend(&call->arena, documents[0], documents[1], &answer.diagnostics);
  aisp_locate(documents[0], call->arguments.items[0], &answer.diagnostics);
  const AispDocument *after =
      result.data ? aisp_read_one(&call->arena, path, result, false, &answer.diagnostics) : NULL;
  answer.verdict = after ? judge(call, documents[1], after, &answer) : VERDICT_REJECTED;
  if (answer.verdict == VERDICT_ACCEPTED)
    aisp_deliver_text(call, &answer, path, result);
  answer_deliver(call, &answer);
}

const Operation aisp_apply_operation = {
    .about = {"aisp apply", "EDIT DOC",
              "make one document's edits of another, if its invariants still follow",
              "The edit's blocks are named Add, Replace or Remove, as in ⟦Σ:Replace⟧{limit≜20}.",
              .served = true},
    .least_arguments = 2,
    .most_arguments = 2,
    .options = {options},
    .run = run,
};
