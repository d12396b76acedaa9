// lawbook aisp fmt: lays documents out in one way.
#include "engine/api/operation.h"
#include "engine/authoring/edit.h"
#include "engine/world/aisp/rewrite.h"

static Text rewrite(Subject *subject, Text document, Answer *) {
  return aisp_format(subject->arena, document);
}

static void run(Call *call) {
  aisp_rewrite_files(call, rewrite, false);
}

const Operation aisp_fmt_operation = {
    .about = {"aisp fmt", "PATH...", "lay documents out with a statement on each line",
              .served = true},
    .most_arguments = ANY_NUMBER,
    .options = {rewrite_options},
    .run = run,
};
