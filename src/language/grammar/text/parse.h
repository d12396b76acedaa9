// What the parsers of text grammars take and give.
#pragma once

#include "language/grammar/matching.h"
#include "language/grammar/text/rules.h"
#include "language/grammar/unicode.h"

typedef struct {
  Text text;
  bool octets; // each byte is a character; otherwise the text is valid UTF-8
} Letters;

// The character at `*at`, which must lie inside the text. Moves `*at` past it.
static inline uint32_t letters_next(Letters letters, size_t *at) {
  return letters.octets ? (unsigned char)letters.text.data[(*at)++]
                        : next_code_point(letters.text, at);
}

// A rule that matched a stretch of the text, after the one that came before it in its parent.
typedef struct Derivation Derivation;
struct Derivation {
  const Rule *rule; // NULL for a node whose children belong to its parent
  size_t start, end;
  const Derivation *last_child, *previous;
};

typedef struct {
  bool accepted;
  const Derivation *derivation; // if accepted, and asked for
  // Otherwise, the furthest place that was reached, and what could have come there.
  size_t offset;
  VEC(const CharacterSet *) expected;
  bool could_end;
} Parse;

// Halts the match, because a parse tree is deeper than a value may be. Returns false.
bool parse_too_deep(Matching *matching);
