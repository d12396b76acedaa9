// A borrowed run of bytes with a length.
#pragma once

#include "support/base/arena.h"

#include <stdarg.h>
#include <string.h>

// Not terminated, unless a function says so. A zeroed Text is empty.
typedef struct {
  const char *data;
  size_t size;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
// The arguments for "%.*s".
#define TEXT_ARGS(text) (int)(text).size, (text).data ? (text).data : ""

static inline Text text_of(const char *string) {
  return (Text){string, string ? strlen(string) : 0};
}

static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool text_is(Text text, const char *string) {
  return text_equal(text, text_of(string));
}

// The bytes from `start` up to `end`, both clamped to the text.
static inline Text text_slice(Text text, size_t start, size_t end) {
  end = MIN(end, text.size);
  start = MIN(start, end);
  return (Text){text.data ? text.data + start : NULL, end - start};
}

static inline Text text_from(Text text, size_t start) {
  return text_slice(text, start, text.size);
}

int text_compare(Text a, Text b); // bytewise, as memcmp
bool text_starts_with(Text text, const char *prefix);
bool text_ends_with(Text text, const char *suffix);
// The offset of the first occurrence, or `text.size` if there is none.
size_t text_find(Text text, const char *needle);
bool text_contains(Text text, const char *needle);
Text text_trim(Text text); // of ASCII white space
// Takes the bytes before the next `separator` off `rest`. False once `rest` is empty.
bool text_split(Text *rest, char separator, Text *piece);
// A whole decimal integer, with an optional minus sign. False on anything else, or overflow.
bool text_to_integer(Text text, int64_t *value);
// Whether `typed` could be a slip for `word`: apart from case, one letter is missing, added,
// changed or swapped with the next.
bool text_resembles(Text typed, Text word);
uint64_t text_hash(Text text);

// These three end their result with a NUL that `size` does not count.
Text text_copy(Arena *arena, Text text);
Text text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
Text text_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// "s", unless `count` is 1.
static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}
