// lawbook aisp tier: print a document's tier.
#include "engine/api/operation.h"
#include "engine/world/aisp/inspect.h"

static void run(Call *call) {
  aisp_inspect(call, AISP_SHOW_TIER);
}

const Operation aisp_tier_operation = {
    .about = {"aisp tier", "PATH...", "print a document's tier", .served = true, .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .options = {aisp_rule_options, aisp_inspect_options, tally_options},
    .run = run,
};
