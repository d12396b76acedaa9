// lawbook aisp long: validate, and show what was counted.
#include "engine/api/operation.h"
#include "engine/world/aisp/inspect.h"

static void run(Call *call) {
  aisp_inspect(call, AISP_SHOW_DETAILS);
}

const Operation aisp_long_operation = {
    .about = {"aisp long", "PATH...", "validate, and show what was counted", .served = true,
              .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .options = {aisp_rule_options, aisp_inspect_options, tally_options},
    .run = run,
};
