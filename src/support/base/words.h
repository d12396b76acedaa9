// Text as words, for comparing what it says.
#pragma once

#include "support/base/text.h"
#include "support/base/vec.h"

typedef struct {
  Text folded; // in lower case, with a plain apostrophe
  Text written;
  bool is_mark; // one character that is no letter or digit
} Word;

typedef VEC(Word) Words;

// Runs of letters and digits, and each other character that is no space.
Words words_in(Arena *arena, Text text);
// The folded words, with a space between them.
Text words_joined(Arena *arena, const Word *words, size_t count);
