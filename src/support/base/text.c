// Comparing, searching, cutting and copying text.
#include "support/base/text.h"
#include <strings.h>

#include <stdio.h>
#include <xxhash.h>

int text_compare(Text a, Text b) {
  const size_t shared = MIN(a.size, b.size);
  const int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

bool text_starts_with(Text text, const char *prefix) {
  return text_is(text_slice(text, 0, strlen(prefix)), prefix);
}

bool text_ends_with(Text text, const char *suffix) {
  const size_t size = strlen(suffix);
  return size <= text.size && text_is(text_from(text, text.size - size), suffix);
}

size_t text_find(Text text, const char *needle) {
  const char *found = text.size ? memmem(text.data, text.size, needle, strlen(needle)) : NULL;
  return found ? (size_t)(found - text.data) : text.size;
}

bool text_contains(Text text, const char *needle) {
  return text_find(text, needle) < text.size;
}

static bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

Text text_trim(Text text) {
  while (text.size && is_space(text.data[0]))
    text = text_from(text, 1);
  while (text.size && is_space(text.data[text.size - 1]))
    text.size--;
  return text;
}

bool text_split(Text *rest, char separator, Text *piece) {
  if (rest->size == 0)
    return false;
  const char *found = memchr(rest->data, separator, rest->size);
  *piece = (Text){rest->data, found ? (size_t)(found - rest->data) : rest->size};
  *rest = text_from(*rest, piece->size + 1);
  return true;
}

bool text_to_integer(Text text, int64_t *value) {
  const bool negative = text_starts_with(text, "-");
  int64_t sum = 0;
  for (size_t i = negative; i < text.size; i++) {
    const int digit = text.data[i] - '0';
    if (digit < 0 || digit > 9 || ckd_mul(&sum, sum, 10) ||
        ckd_add(&sum, sum, negative ? -digit : digit))
      return false;
  }
  *value = sum;
  return text.size > (size_t)negative;
}

uint64_t text_hash(Text text) {
  return XXH3_64bits(text.data, text.size);
}

Text text_copy(Arena *arena, Text text) {
  char *copy = arena_reserve(arena, text.size + 1);
  if (text.size)
    memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  return (Text){copy, text.size};
}

Text text_vformat(Arena *arena, const char *format, va_list arguments) {
  char brief[256];
  va_list again;
  va_copy(again, arguments);
  const int printed = vsnprintf(brief, sizeof brief, format, again);
  va_end(again);
  const size_t size = (size_t)MAX(printed, 0);
  if (size < sizeof brief)
    return text_copy(arena, (Text){brief, size});
  char *data = arena_reserve(arena, size + 1);
  vsnprintf(data, size + 1, format, arguments);
  return (Text){data, size};
}

Text text_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const Text text = text_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

bool text_resembles(Text typed, Text word) {
  const size_t shorter = MIN(typed.size, word.size);
  size_t head = 0, tail = 0;
  while (head < shorter && strncasecmp(typed.data + head, word.data + head, 1) == 0)
    head++;
  while (head + tail < shorter &&
         strncasecmp(typed.data + typed.size - tail - 1, word.data + word.size - tail - 1, 1) == 0)
    tail++;
  const Text a = text_slice(typed, head, typed.size - tail),
             b = text_slice(word, head, word.size - tail);
  const bool is_swap =
      a.size == 2 && b.size == 2 && a.data[0] == b.data[1] && a.data[1] == b.data[0];
  return word.size > 3 && (is_swap || MAX(a.size, b.size) <= 1);
}
