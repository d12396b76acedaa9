// Regular expressions, compiled to machine code by PCRE2 and run under the budget of a match.
#pragma once

#include "language/grammar/compilation.h"
#include "language/grammar/matching.h"
#include "language/grammar/pattern_syntax.h"

// NULL, after failing the compilation, for a pattern that cannot be used.
const Pattern *pattern_compile(Compilation *compilation, Text source, PatternSyntax syntax,
                               Place place);
void pattern_release(Pattern *pattern);

Text pattern_source(const Pattern *pattern);
bool pattern_is_valid(Arena *arena, Text source, PatternSyntax syntax);

// `subject` must be valid UTF-8. Halts the match if the pattern backtracks without end.
bool pattern_matches(const Pattern *pattern, Matching *matching, Text subject);
