// F_tok: symbols that a model's tokenizer would split.
#pragma once

#include "language/aisp/tree.h"

typedef struct AispVocabulary AispVocabulary;

// Reads a tokenizer.json or vocab.json of Hugging Face, a .tiktoken file, a SentencePiece .vocab,
// or a list with one token on each line. NULL after an error.
const AispVocabulary *aisp_read_vocabulary(Arena *arena, Text text, Diagnostics *diagnostics);

// Warns once for each symbol of Σ₅₁₂ in the document that is no single token.
void aisp_check_token_splits(const AispDocument *document, const AispVocabulary *vocabulary,
                             Diagnostics *diagnostics);
