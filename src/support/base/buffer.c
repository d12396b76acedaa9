// Appending to buffers.
#include "support/base/buffer.h"

#include "support/base/vec.h"

#include <stdio.h>

enum {
  SMALLEST_BUFFER = 64
};

char *buffer_reserve(Buffer *buffer, size_t extra) {
  const size_t wanted = MAX(buffer->size + extra + 1, SMALLEST_BUFFER);
  if (wanted > buffer->capacity)
    buffer->data = vec_grow(buffer->arena, buffer->data, &buffer->capacity, wanted, 1);
  return buffer->data + buffer->size;
}

void buffer_add(Buffer *buffer, Text text) {
  if (text.size)
    memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
  buffer->size += text.size;
}

void buffer_add_integer(Buffer *buffer, int64_t value) {
  char digits[sizeof "-9223372036854775808"];
  size_t start = sizeof digits;
  uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
  do
    digits[--start] = (char)('0' + rest % 10);
  while (rest /= 10);
  if (value < 0)
    digits[--start] = '-';
  buffer_add(buffer, (Text){digits + start, sizeof digits - start});
}

void buffer_add_repeated(Buffer *buffer, char byte, size_t count) {
  memset(buffer_reserve(buffer, count), byte, count);
  buffer->size += count;
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
  char *end = buffer_reserve(buffer, SMALLEST_BUFFER);
  const size_t room = buffer->capacity - buffer->size;
  va_list again;
  va_copy(again, arguments);
  const int printed = vsnprintf(end, room, format, again);
  va_end(again);
  const size_t size = (size_t)MAX(printed, 0);
  if (size >= room)
    vsnprintf(buffer_reserve(buffer, size), size + 1, format, arguments);
  buffer->size += size;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  buffer_vprintf(buffer, format, arguments);
  va_end(arguments);
}

Text buffer_text(Buffer *buffer) {
  *buffer_reserve(buffer, 0) = '\0';
  return (Text){buffer->data, buffer->size};
}

void buffer_free(Buffer *buffer) {
  if (!buffer->arena)
    free(buffer->data);
  *buffer = (Buffer){.arena = buffer->arena};
}
