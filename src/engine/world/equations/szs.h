// Answers in the SZS ontology, as TPTP's tools expect them.
#pragma once

#include "engine/world/equations/decider.h"

// `decision` is NULL for a problem that could not be read.
void decision_write_szs(const Decision *decision, bool has_conjecture, bool brief, Answer *answer);
