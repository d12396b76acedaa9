// Running a recorded check again, in the world that it came from.
#pragma once

#include "engine/world/attest.h"

// The new ruling on the claim of a witness or refusal. False, with an error, if the check cannot
// be run here. Subjects that were left out are taken from --subject.
bool recheck(Call *call, const Dossier *recorded, Ruling *ruling, Diagnostics *diagnostics);
