// lawbook aisp density: print the density that sets the tier.
#include "engine/api/operation.h"
#include "engine/world/aisp/inspect.h"

static void run(Call *call) {
  aisp_inspect(call, AISP_SHOW_DENSITY);
}

const Operation aisp_density_operation = {
    .about = {"aisp density", "PATH...", "print the density that sets the tier", .served = true,
              .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .options = {aisp_rule_options, aisp_inspect_options, tally_options},
    .run = run,
};
