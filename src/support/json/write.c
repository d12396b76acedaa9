// Values as JSON text.
#include "support/json/json.h"

#include "support/base/utf8.h"

enum {
  ONE_LINE = -1,
  INDENT = 2
};

static void write_escaped(Buffer *out, Text valid) {
  static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
  size_t start = 0;
  for (size_t i = 0; i < valid.size; i++) {
    const unsigned char byte = (unsigned char)valid.data[i];
    if (byte >= ' ' && byte != '"' && byte != '\\')
      continue;
    buffer_add(out, text_slice(valid, start, i));
    start = i + 1;
    const char *found = memchr(special, byte, sizeof special - 1);
    if (found)
      buffer_add(out, (Text){(char[]){'\\', letters[found - special]}, 2});
    else
      buffer_printf(out, "\\u%04x", byte);
  }
  buffer_add(out, text_from(valid, start));
}

void json_write_string(Buffer *out, Text text) {
  buffer_add_byte(out, '"');
  while (text.size) {
    const size_t valid = utf8_valid_prefix(text);
    write_escaped(out, text_slice(text, 0, valid));
    if (valid < text.size)
      buffer_add_string(out, "\\ufffd");
    text = text_from(text, valid + 1);
  }
  buffer_add_byte(out, '"');
}

static void break_line(Buffer *out, int depth) {
  if (depth == ONE_LINE)
    return;
  buffer_add_byte(out, '\n');
  buffer_add_repeated(out, ' ', (size_t)depth * INDENT);
}

static void write_value(Buffer *out, const Json *value, int depth);

static void write_container(Buffer *out, const Json *value, int depth) {
  const bool is_object = value->kind == JSON_OBJECT;
  const int inner = depth == ONE_LINE ? ONE_LINE : depth + 1;
  buffer_add_byte(out, is_object ? '{' : '[');
  for (uint32_t i = 0; i < value->count; i++) {
    if (i)
      buffer_add_byte(out, ',');
    break_line(out, inner);
    if (is_object) {
      json_write_string(out, value->members[i].key);
      buffer_add(out, depth == ONE_LINE ? TEXT(":") : TEXT(": "));
    }
    write_value(out, is_object ? &value->members[i].value : &value->items[i], inner);
  }
  if (value->count)
    break_line(out, depth);
  buffer_add_byte(out, is_object ? '}' : ']');
}

static void write_value(Buffer *out, const Json *value, int depth) {
  switch (value->kind) {
  case JSON_NULL:
    buffer_add_string(out, "null");
    break;
  case JSON_BOOLEAN:
    buffer_add_string(out, value->boolean ? "true" : "false");
    break;
  case JSON_NUMBER:
    buffer_add(out, value->text);
    break;
  case JSON_STRING:
    json_write_string(out, value->text);
    break;
  case JSON_ARRAY:
  case JSON_OBJECT:
    write_container(out, value, depth);
    break;
  }
}

void json_write(Buffer *out, const Json *value) {
  write_value(out, value, ONE_LINE);
}

void json_write_indented(Buffer *out, const Json *value) {
  write_value(out, value, 0);
}
