// lawbook aisp merge: composes documents.
#include "engine/api/operation.h"
#include "engine/authoring/edit.h"
#include "engine/world/aisp/reasoner.h"
#include "engine/world/aisp/rewrite.h"

static const Option options[] = {
    {"write", LAWBOOK_OPTION_FLAG, .help = "replace the first document", .letter = 'w',
     .local = true},
    {},
};

static void run(Call *call) {
  Answer answer = answer_new(&call->arena, text_of(call->arguments.items[0]));
  const AispDocument **documents = call_read_documents(call);
  if (!documents)
    return;
  const Text merged = aisp_merge(&call->arena, documents, call->arguments.items,
                                 call->arguments.count, &answer.diagnostics);
  answer.verdict = diagnostics_error(&answer.diagnostics) ? VERDICT_REJECTED : VERDICT_ACCEPTED;
  Edits whole = {};
  edit_add(&call->arena, &whole, documents[0]->span, merged);
  if (answer.verdict == VERDICT_ACCEPTED)
    aisp_deliver_text(
        call, &answer, call->arguments.items[0],
        call_has(call, "write") ? edits_apply(&call->arena, documents[0]->source, whole) : merged);
  answer_deliver(call, &answer);
}

const Operation aisp_merge_operation = {
    .about = {"aisp merge", "DOC DOC...",
              "compose documents block by block, and report clashing definitions", .served = true},
    .least_arguments = 2,
    .most_arguments = ANY_NUMBER,
    .options = {options},
    .run = run,
};
