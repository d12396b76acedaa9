// A value's identity, as a key for a map.
#include "language/grammar/identity.h"

#include "language/grammar/decimal.h"
#include "support/base/map.h"

static int by_key(const void *a, const void *b) {
  return text_compare(((const JsonMember *)a)->key, ((const JsonMember *)b)->key);
}

static void write_string(Buffer *out, Text text) {
  buffer_add(out, KEY_OF(text.size));
  buffer_add(out, text);
}

static bool write_identity(Buffer *out, const Json *value) {
  buffer_add_byte(out, (char)value->kind);
  Decimal number;
  bool is_whole = true;
  switch (value->kind) {
  case JSON_NULL:
    break;
  case JSON_BOOLEAN:
    buffer_add_byte(out, (char)value->boolean);
    break;
  case JSON_NUMBER:
    is_whole = decimal_read(value->text, &number);
    decimal_write(out, &number);
    buffer_add_byte(out, ';');
    break;
  case JSON_STRING:
    buffer_add_byte(out, (char)value->cbor);
    write_string(out, value->text);
    break;
  case JSON_ARRAY:
    buffer_add(out, KEY_OF(value->count));
    for (size_t i = 0; i < value->count; i++)
      is_whole &= write_identity(out, &value->items[i]);
    break;
  case JSON_OBJECT:
    buffer_add(out, KEY_OF(value->count));
    JsonMember *sorted = arena_copy(out->arena, value->members, value->count * sizeof *sorted);
    qsort(sorted, value->count, sizeof *sorted, by_key);
    for (size_t i = 0; i < value->count; i++) {
      write_string(out, sorted[i].key);
      is_whole &= write_identity(out, &sorted[i].value);
    }
  }
  return is_whole;
}

Text value_identity(Arena *arena, const Json *value) {
  Buffer out = {.arena = arena};
  return write_identity(&out, value) ? buffer_text(&out) : (Text){};
}
