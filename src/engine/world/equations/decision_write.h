// A decision as an answer, in each format of `decide`.
#pragma once

#include "engine/world/equations/decider.h"

// Fills in the answer's verdict and fields. Unless it is `brief`, they include the proof or model.
void decision_detail(const Decision *decision, bool brief, Answer *answer);
// The claim as it was understood, then the proof or the model; or just one line if it is `brief`.
void decision_describe(const Decision *decision, bool brief, Answer *answer);
// The line for the SAIR judge. If there is none for a decided problem, a warning says why.
void decision_write_sair(const Decision *decision, Answer *answer);

// A string as it is, or a number as it was written, without control characters.
Text answer_label(const Answer *answer);
