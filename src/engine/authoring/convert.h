// Prose or simple code as an AISP document.
#pragma once

#include "support/base/text.h"
#include "support/base/vec.h"

typedef struct {
  Text sentence;
  Text statement;   // NULL data if it was left alone
  bool is_by_model; // and so not known to be faithful
} Phrase;

typedef VEC(Phrase) Phrases;

// Cuts the text into sentences, and translates each by the rules.
Phrases convert_phrases(Arena *arena, Text text);
// Whether the text is one statement with a tree, and has the same numbers as the sentence.
bool statement_may_translate(Arena *arena, Text statement, Text sentence);
// The share of the text that the rules translated.
double convert_confidence(Phrases phrases);
// What was left alone becomes comments.
Text convert_document(Arena *arena, Phrases phrases, const char *name, const char *date);
