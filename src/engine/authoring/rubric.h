// Rubrics: sets of literal phrases, which score a text the same way on every run.
#pragma once

#include "language/aisp/lower/theory.h"

typedef struct Rubric Rubric;

// Each set of strings in the document is a criterion. A member that describes phrases instead of
// being one is an error. NULL on an error.
const Rubric *rubric_read(Arena *arena, const AispDocument *document, Diagnostics *diagnostics);
// {"score", "pass", "matches": {SET: [{"phrase", "offset"}]}}. In the definitions Score and Pass, a
// set stands for those of its members that the text has. Without Score, every match counts 1.
Json rubric_score(Arena *arena, const Rubric *rubric, Text text);

typedef struct {
  Text text;
  bool is_accepted;
} Example;

// A rubric with up to `most` phrases for each label: those that best tell it from the other.
Text rubric_mine(Arena *arena, const Example *examples, size_t count, size_t most,
                 const char *date);
