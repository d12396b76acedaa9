// Bytes as UTF-8 text.
#pragma once

#include "support/base/diagnostic.h"

static inline bool utf8_continues(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

// Reads the character at `*offset`, which must be inside the text, and moves past it.
// An invalid byte reads as U+FFFD.
int32_t utf8_next(Text text, size_t *offset);
void utf8_add(Buffer *out, int32_t character);
// How many bytes at the start are valid.
size_t utf8_valid_prefix(Text text);
// Columns on a terminal.
size_t utf8_width(Text text);

// Drops a byte order mark from `*text`, and checks the rest. If it is not UTF-8, reports an
// `encoding` error that names the likely cause, and returns false.
bool utf8_accept_data(Text *text, Diagnostics *diagnostics);

// The same for text in lines. It also refuses lines that end in CR alone, where a comment would
// silently swallow the rest.
bool utf8_accept(Text *text, Diagnostics *diagnostics);
