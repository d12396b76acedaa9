// lawbook aisp stamp: makes a document's evidence true.
#include "engine/api/operation.h"
#include "engine/authoring/edit.h"
#include "engine/world/aisp/rewrite.h"

static Text rewrite(Subject *subject, Text document, Answer *) {
  return aisp_stamp(subject->arena, document);
}

static void run(Call *call) {
  aisp_rewrite_files(call, rewrite, false);
}

const Operation aisp_stamp_operation = {
    .about = {"aisp stamp", "PATH...", "write the measured δ, φ and τ into the evidence",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {rewrite_options},
    .run = run,
};
