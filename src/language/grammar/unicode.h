// Steps through UTF-8 that is mostly ASCII.
#pragma once

#include "support/base/utf8.h"

enum {
  LAST_ASCII = 0x7F,
  LAST_CODE_POINT = 0x10FFFF
};

// The character at `*at`, which must lie inside `text`. Moves `*at` past it.
static inline uint32_t next_code_point(Text text, size_t *at) {
  if ((unsigned char)text.data[*at] <= LAST_ASCII)
    return (uint32_t)text.data[(*at)++];
  return (uint32_t)utf8_next(text, at);
}
