// Replacing what cannot be printed.
#include "verify/witness/printable.h"

#include "support/base/utf8.h"

static bool is_control(int32_t character) {
  return character < ' ' || (character >= 0x7F && character <= 0x9F);
}

const char *printable(Arena *arena, Text text) {
  Buffer out = {.arena = arena};
  for (size_t offset = 0; offset < text.size;) {
    const int32_t character = utf8_next(text, &offset);
    utf8_add(&out, is_control(character) ? ' ' : character);
  }
  return buffer_text(&out).data;
}
