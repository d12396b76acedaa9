// The commands that rewrite documents: they print, or replace a file under --write.
#pragma once

#include "engine/world/world.h"
#include "language/aisp/tree.h"

// --write and --check.
extern const Option rewrite_options[];

// Gives the new text of one document, which has no syntax error unless `takes_faults`.
typedef Text Rewrite(Subject *subject, Text document, Answer *answer);

void aisp_rewrite_files(Call *call, Rewrite *rewrite, bool takes_faults);
// Prints the text, or under --write replaces the file's one document by it.
void aisp_deliver_text(Call *call, Answer *answer, const char *path, Text text);
