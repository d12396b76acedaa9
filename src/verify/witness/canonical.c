// Writing canonical JSON.
#include "verify/witness/canonical.h"

#include "support/base/utf8.h"

#define LARGEST_INTEGER ((INT64_C(1) << 53) - 1)

enum {
  FEW_MEMBERS = 16 // sorted on the stack
};

static const char *write_string(Buffer *out, Text text) {
  if (utf8_valid_prefix(text) < text.size)
    return "text that is not UTF-8";
  buffer_add_byte(out, '"');
  size_t start = 0;
  for (size_t i = 0; i < text.size; i++) {
    const unsigned char byte = (unsigned char)text.data[i];
    if (byte >= ' ' && byte != '"' && byte != '\\')
      continue;
    buffer_add(out, text_slice(text, start, i));
    if (byte < ' ')
      buffer_printf(out, "\\u%04x", byte);
    else
      buffer_add(out, (Text){(char[]){'\\', (char)byte}, 2});
    start = i + 1;
  }
  buffer_add(out, text_from(text, start));
  buffer_add_byte(out, '"');
  return NULL;
}

static const char *write_number(Buffer *out, const Json *number) {
  int64_t value;
  if (!json_as_integer(number, &value) || value > LARGEST_INTEGER || value < -LARGEST_INTEGER)
    return "a number that is not a plain integer within ±(2^53 − 1)";
  buffer_add_integer(out, value);
  return NULL;
}

static const char *write_array(Buffer *out, const Json *array) {
  const char *fault = NULL;
  buffer_add_byte(out, '[');
  for (uint32_t i = 0; !fault && i < array->count; i++) {
    if (i)
      buffer_add_byte(out, ',');
    fault = canonical_write(out, &array->items[i]);
  }
  buffer_add_byte(out, ']');
  return fault;
}

static int by_key(const void *a, const void *b) {
  return text_compare((*(const JsonMember *const *)a)->key, (*(const JsonMember *const *)b)->key);
}

static const char *write_member(Buffer *out, const JsonMember *member) {
  const char *fault = write_string(out, member->key);
  buffer_add_byte(out, ':');
  return fault ? fault : canonical_write(out, &member->value);
}

static const char *write_object(Buffer *out, const Json *object) {
  const JsonMember *few[FEW_MEMBERS];
  const JsonMember **sorted =
      object->count <= FEW_MEMBERS ? few : heap_allocate(object->count, sizeof *sorted);
  for (uint32_t i = 0; i < object->count; i++)
    sorted[i] = &object->members[i];
  qsort(sorted, object->count, sizeof *sorted, by_key);

  const char *fault = NULL;
  buffer_add_byte(out, '{');
  for (uint32_t i = 0; !fault && i < object->count; i++) {
    if (i)
      buffer_add_byte(out, ',');
    const bool repeats = i && text_equal(sorted[i - 1]->key, sorted[i]->key);
    fault = repeats ? "a repeated key" : write_member(out, sorted[i]);
  }
  buffer_add_byte(out, '}');
  if (sorted != few)
    free(sorted);
  return fault;
}

const char *canonical_write(Buffer *out, const Json *value) {
  switch (value->kind) {
  case JSON_NUMBER:
    return write_number(out, value);
  case JSON_STRING:
    return write_string(out, value->text);
  case JSON_ARRAY:
    return write_array(out, value);
  case JSON_OBJECT:
    return write_object(out, value);
  default:
    json_write(out, value);
    return NULL;
  }
}

bool canonical_equal(const Json *a, const Json *b) {
  Buffer one = {}, other = {};
  const bool equal = a && b && !canonical_write(&one, a) && !canonical_write(&other, b) &&
                     text_equal(buffer_text(&one), buffer_text(&other));
  buffer_free(&one);
  buffer_free(&other);
  return equal;
}
