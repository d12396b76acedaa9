// The set of laws that a call names.
#pragma once

#include "engine/world/call.h"
#include "language/algebra/law_set.h"

// --order, --laws and --constants.
extern const Option law_set_options[];

// The laws of --laws, else all those up to --order, else up to `order`. A failure fails the call.
bool chosen_laws(Call *call, int order, LawSet *set);
