// The failure modes of the paper's section 9.3 that show in a document's text.
#pragma once

#include "language/aisp/tree.h"

// F_drift: an error for a logical symbol that is redefined, and a warning for a name that is
// defined twice in different ways.
void aisp_check_drift(const AispDocument *document, Diagnostics *diagnostics);

// F_wrap: a warning for each set that describes its members instead of listing them.
void aisp_check_wrapped_english(const AispDocument *document, Diagnostics *diagnostics);
// What makes this member of a set no literal, as "a regex character"; NULL if it is one.
const char *aisp_wrapped_english_in(Text member);

// A warning for each character that passes for one of AISP's.
void aisp_check_lookalikes(const AispDocument *document, Diagnostics *diagnostics);
