// Bytes that grow at the end.
#pragma once

#include "support/base/text.h"

// `Buffer b = {.arena = arena}` grows in that arena. A zeroed one grows on the heap, until
// buffer_free. Setting `size` lower drops the end.
typedef struct {
  Arena *arena;
  char *data;
  size_t size;
  size_t capacity;
} Buffer;

// Makes room for `extra` more bytes and a NUL, and returns where they would go.
char *buffer_reserve(Buffer *buffer, size_t extra);

static inline void buffer_add_byte(Buffer *buffer, char byte) {
  if (buffer->size + 1 >= buffer->capacity)
    buffer_reserve(buffer, 1);
  buffer->data[buffer->size++] = byte;
}

void buffer_add(Buffer *buffer, Text text);

static inline void buffer_add_string(Buffer *buffer, const char *string) {
  buffer_add(buffer, text_of(string));
}

void buffer_add_integer(Buffer *buffer, int64_t value);
void buffer_add_repeated(Buffer *buffer, char byte, size_t count);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// The contents, followed by a NUL; valid until the buffer next changes.
Text buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);
