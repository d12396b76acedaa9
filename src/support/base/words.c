// Splits by Unicode's categories.
#include "support/base/words.h"

#include <utf8proc.h>

#include "support/base/utf8.h"

static bool is_in_word(int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

static bool is_blank(int32_t character) {
  const utf8proc_category_t category = utf8proc_category(character);
  return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF;
}

Words words_in(Arena *arena, Text text) {
  Words words = {};
  for (size_t at = 0; at < text.size;) {
    const size_t start = at;
    const int32_t first = utf8_next(text, &at);
    if (is_blank(first))
      continue;
    Buffer folded = {.arena = arena};
    utf8_add(&folded, first == U'’' ? '\'' : utf8proc_tolower(first));
    for (size_t next = at; is_in_word(first) && at < text.size; at = next) {
      const int32_t character = utf8_next(text, &next);
      if (!is_in_word(character))
        break;
      utf8_add(&folded, utf8proc_tolower(character));
    }
    vec_push(arena, &words,
             (Word){buffer_text(&folded), text_slice(text, start, at), !is_in_word(first)});
  }
  return words;
}

Text words_joined(Arena *arena, const Word *words, size_t count) {
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < count; i++) {
    buffer_add_string(&out, i ? " " : "");
    buffer_add(&out, words[i].folded);
  }
  return buffer_text(&out);
}
