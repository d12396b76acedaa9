// UTF-8, through utf8proc.
#include "support/base/utf8.h"

#include <utf8proc.h>

enum {
  REPLACEMENT_CHARACTER = 0xFFFD,
  LONGEST_CHARACTER = 4
};

static utf8proc_ssize_t decode(Text text, size_t offset, int32_t *character) {
  return utf8proc_iterate((const uint8_t *)text.data + offset,
                          (utf8proc_ssize_t)(text.size - offset), character);
}

int32_t utf8_next(Text text, size_t *offset) {
  int32_t character;
  const utf8proc_ssize_t size = decode(text, *offset, &character);
  *offset += (size_t)MAX(size, 1);
  return size > 0 ? character : REPLACEMENT_CHARACTER;
}

void utf8_add(Buffer *out, int32_t character) {
  uint8_t *end = (uint8_t *)buffer_reserve(out, LONGEST_CHARACTER);
  out->size += (size_t)utf8proc_encode_char(character, end);
}

size_t utf8_valid_prefix(Text text) {
  size_t offset = 0;
  while (offset < text.size) {
    int32_t character;
    const utf8proc_ssize_t size =
        (unsigned char)text.data[offset] < 0x80 ? 1 : decode(text, offset, &character);
    if (size <= 0)
      break;
    offset += (size_t)size;
  }
  return offset;
}

size_t utf8_width(Text text) {
  size_t width = 0;
  for (size_t offset = 0; offset < text.size;) {
    const int32_t character = utf8_next(text, &offset);
    width += character < 0x80 ? 1 : (size_t)utf8proc_charwidth(character);
  }
  return width;
}

bool utf8_accept_data(Text *text, Diagnostics *diagnostics) {
  if (text_starts_with(*text, "\xEF\xBB\xBF"))
    *text = text_from(*text, 3);
  const bool wide = text_starts_with(*text, "\xFF\xFE") || text_starts_with(*text, "\xFE\xFF") ||
                    (text->size >= 2 && (text->data[0] == '\0') != (text->data[1] == '\0'));
  const size_t valid = wide ? 0 : utf8_valid_prefix(*text);
  if (valid == text->size)
    return true;
  Diagnostic *error =
      wide ? diagnose_error(diagnostics, "encoding", NO_SPAN, "the text is UTF-16, not UTF-8")
           : diagnose_error(diagnostics, "encoding", (Span){valid, 1},
                            "byte 0x%02X is not valid UTF-8; the text is in another encoding",
                            (unsigned char)text->data[valid]);
  error->hint = "save the file as UTF-8";
  return false;
}

bool utf8_accept(Text *text, Diagnostics *diagnostics) {
  if (!utf8_accept_data(text, diagnostics))
    return false;
  const Text first_line = text_trim(text_slice(*text, 0, text_find(*text, "\n")));
  if (!text_contains(first_line, "\r"))
    return true;
  diagnose_error(diagnostics, "encoding", NO_SPAN, "the lines end in a carriage return alone")
      ->hint = "save the file with LF or CRLF";
  return false;
}
