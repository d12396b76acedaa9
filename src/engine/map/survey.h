// Trying one model on every pair of a chart that is still open.
#pragma once

#include "engine/map/chart.h"

#include "language/certificate/proof.h"
#include "verify/boundary/kernel_door.h"

// The kernel has checked the model, and can survey it. `hypothesis` is a law that it obeys, or
// NO_LAW. A model that the chart has already is passed over.
void survey_model(Chart *chart, Arena *scratch, const Certificate *model, uint32_t hypothesis);
