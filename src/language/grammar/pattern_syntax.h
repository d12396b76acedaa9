// The dialects of regular expression that grammars use, and their translation into PCRE2's.
#pragma once

#include "support/base/buffer.h"
#include "support/base/text.h"

typedef enum {
  PATTERN_ECMA, // ECMA-262 with the u flag, as JSON Schema asks; matches anywhere in a string
  PATTERN_XSD,  // XML Schema, as CDDL asks; matches a whole string
  PATTERN_PCRE, // already PCRE2's own; for patterns that are part of this program
} PatternSyntax;

// Appends to `out` the PCRE2 pattern that matches what `source` does. Returns NULL, or a static
// description of a construct that the dialect lacks. Other mistakes are left for PCRE2 to find.
const char *pattern_translate(Text source, PatternSyntax syntax, Buffer *out);
