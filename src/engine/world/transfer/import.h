// Runs `import`.
#pragma once

#include "engine/world/call.h"

extern const Option import_options[];
void import_bundles(Call *call);
