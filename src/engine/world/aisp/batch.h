// Runs an AISP command over the files and folders of a call, on all cores.
#pragma once

#include "engine/world/tally.h"
#include "engine/world/world.h"
#include "language/aisp/read.h"

// Has `answer` answer each file, with `prepared` in its subject, and delivers the answers in order.
// No argument means standard input. Gives the counts of the verdicts.
Tally aisp_answer_files(Call *call, void (*answer)(Subject *subject), const void *prepared);

// Reads the subject's text, refusing more than --max-size. If it cannot, it adds an answer that is
// an error, and gives that.
Answer *aisp_read_text(Subject *subject, Text *text);

// The documents in the text. If Markdown that the user named has none, the subject is rejected.
AispFile aisp_read_documents(Subject *subject, Text text);
