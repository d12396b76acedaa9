// lawbook aisp validate: judge the form of AISP documents.
#include "engine/api/operation.h"
#include "engine/world/aisp/inspect.h"

static void run(Call *call) {
  aisp_inspect(call, AISP_SHOW_VERDICT);
}

const Operation aisp_validate_operation = {
    .about = {"aisp validate", "PATH...", "judge the form of AISP documents", .served = true,
              .is_linear = true, .is_default = true},
    .most_arguments = ANY_NUMBER,
    .options = {aisp_rule_options, aisp_inspect_options, tally_options},
    .run = run,
};
