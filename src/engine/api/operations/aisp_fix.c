// lawbook aisp fix: repairs a document's form.
#include "engine/api/operation.h"
#include "engine/authoring/edit.h"
#include "engine/world/aisp/options.h"
#include "engine/world/aisp/rewrite.h"

static Text rewrite(Subject *subject, Text document, Answer *answer) {
  Arena *arena = subject->arena;
  Repairs repairs = {aisp_name_of(arena, subject->path), .date = aisp_today(arena)};
  const Text mended = aisp_fix(arena, document, &repairs);
  VEC_EACH (done, repairs.done)
    diagnose_warning(&answer->diagnostics, "fixed", NO_SPAN, "%s", *done)->file = subject->path;
  const Parsed again = parse_text(arena, mended);
  VEC_EACH (fault, again.diagnostics.list)
    if (fault->severity == SEVERITY_ERROR)
      diagnose_error(&answer->diagnostics, fault->code, NO_SPAN, "this fault is left: %s",
                     fault->message)
          ->file = subject->path;
  return mended;
}

static void run(Call *call) {
  aisp_rewrite_files(call, rewrite, true);
}

const Operation aisp_fix_operation = {
    .about = {"aisp fix", "PATH...", "repair a document's form, without changing what it says",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {rewrite_options},
    .run = run,
};
