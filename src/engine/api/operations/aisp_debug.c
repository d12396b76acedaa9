// lawbook aisp debug: derive the tier by the guide's inference rules.
#include "engine/api/operation.h"
#include "engine/world/aisp/inspect.h"

static void run(Call *call) {
  aisp_inspect(call, AISP_SHOW_DERIVATION);
}

const Operation aisp_debug_operation = {
    .about = {"aisp debug", "PATH...", "derive the tier by the guide's inference rules",
              .served = true, .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .options = {aisp_rule_options, aisp_inspect_options, tally_options},
    .run = run,
};
