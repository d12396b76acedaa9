// Making and comparing values, and their JSON and readable forms.
#include "language/logic/value.h"

#include "support/base/utf8.h"

#include <stdlib.h>

enum {
  BYTES_PER_TICK = 32,
  SHOWN_BYTES = 400 // after which a value is cut short
};

uint64_t value_weight(Value value) {
  if (value_is_compound(value))
    return value.compound->weight;
  if (value.kind == VALUE_STRING)
    return 1 + value.text.size / BYTES_PER_TICK;
  return value.kind == VALUE_NUMBER || value.kind == VALUE_BITS ? number_words(value.number) : 1;
}

bool value_is_comparable(Value value) {
  return value_is_compound(value) ? !value.compound->holds_function : value.kind != VALUE_FUNCTION;
}

static Value compound(Arena *arena, ValueKind kind, const Value *items, const Text *keys,
                      size_t count) {
  Compound *made = NEW(arena, Compound);
  *made = (Compound){.count = count, .items = items, .keys = keys, .weight = 1, .depth = 1};
  for (size_t i = 0; i < count; i++) {
    made->weight += value_weight(items[i]);
    made->holds_function |= !value_is_comparable(items[i]);
    if (value_is_compound(items[i]))
      made->depth = MAX(made->depth, items[i].compound->depth + 1);
  }
  return (Value){.kind = kind, .compound = made};
}

Value value_list(Arena *arena, const Value *items, size_t count) {
  return compound(arena, VALUE_LIST, items, NULL, count);
}

static int compare_values(const void *a, const void *b) {
  return value_compare(*(const Value *)a, *(const Value *)b);
}

// For keys, and for fields, which start with theirs.
static int compare_keys(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}

Value value_set(Arena *arena, Value *items, size_t count) {
  if (count > 1)
    qsort(items, count, sizeof *items, compare_values);
  size_t distinct = 0;
  for (size_t i = 0; i < count; i++)
    if (distinct == 0 || value_compare(items[distinct - 1], items[i]) != 0)
      items[distinct++] = items[i];
  return compound(arena, VALUE_SET, items, NULL, distinct);
}

Value value_record(Arena *arena, Field *fields, size_t count) {
  if (count > 1)
    qsort(fields, count, sizeof *fields, compare_keys);
  Value *items = NEW_ARRAY(arena, Value, count);
  Text *keys = NEW_ARRAY(arena, Text, count);
  for (size_t i = 0; i < count; i++) {
    keys[i] = fields[i].key;
    items[i] = fields[i].value;
  }
  return compound(arena, VALUE_RECORD, items, keys, count);
}

static int compare_compounds(const Compound *a, const Compound *b) {
  if (a->count != b->count)
    return a->count < b->count ? -1 : 1;
  int order = 0;
  for (size_t i = 0; i < a->count && order == 0; i++) {
    order = a->keys ? text_compare(a->keys[i], b->keys[i]) : 0;
    if (order == 0)
      order = value_compare(a->items[i], b->items[i]);
  }
  return order;
}

int value_compare(Value a, Value b) {
  if (a.kind != b.kind)
    return a.kind < b.kind ? -1 : 1;
  if (a.width != b.width)
    return a.width < b.width ? -1 : 1;
  switch (a.kind) {
  case VALUE_BOOLEAN:
    return a.boolean - b.boolean;
  case VALUE_NUMBER:
  case VALUE_BITS:
    return number_compare(a.number, b.number);
  case VALUE_STRING:
  case VALUE_ELEMENT:
    return text_compare(a.text, b.text);
  default:
    return value_is_compound(a) ? compare_compounds(a.compound, b.compound) : 0;
  }
}

bool value_set_has(Value set, Value item) {
  const Compound *members = set.compound;
  return members->count > 0 &&
         bsearch(&item, members->items, members->count, sizeof item, compare_values);
}

const Value *value_field(Value record, Text key) {
  if (record.kind != VALUE_RECORD || record.compound->count == 0)
    return NULL;
  const Compound *fields = record.compound;
  const Text *found = bsearch(&key, fields->keys, fields->count, sizeof key, compare_keys);
  return found ? &fields->items[found - fields->keys] : NULL;
}

static bool parts_have_sorts(Value value, const Sort *sort) {
  if (sort->kind == SORT_RECORD) {
    for (size_t i = 0; i < sort->count; i++) {
      const Value *field = value_field(value, sort->fields[i]);
      if (!field || !value_has_sort(*field, sort->parts[i]))
        return false;
    }
    return true;
  }
  for (size_t i = 0; i < value.compound->count; i++)
    if (!value_has_sort(value.compound->items[i], sort->parts[sort->kind == SORT_TUPLE ? i : 0]))
      return false;
  return true;
}

bool value_has_sort(Value value, const Sort *sort) {
  sort = sort_resolve(sort);
  switch (sort->kind) {
  case SORT_ANY:
    return true;
  case SORT_BOOL:
    return value.kind == VALUE_BOOLEAN;
  case SORT_INT:
    return value.kind == VALUE_NUMBER && number_is_integer(value.number);
  case SORT_REAL:
    return value.kind == VALUE_NUMBER;
  case SORT_STRING:
    return value.kind == VALUE_STRING;
  case SORT_BITS:
    return value.kind == VALUE_BITS && value.width == sort->width;
  case SORT_SET:
  case SORT_LIST:
    return value_is_collection(value) && parts_have_sorts(value, sort);
  case SORT_TUPLE:
    return value.kind == VALUE_LIST && value.compound->count == sort->count &&
           parts_have_sorts(value, sort);
  case SORT_RECORD:
    return value.kind == VALUE_RECORD && parts_have_sorts(value, sort);
  case SORT_FUNCTION:
    return value.kind == VALUE_FUNCTION;
  default:
    return value.kind == VALUE_ELEMENT;
  }
}

static bool list_from_json(Arena *arena, const Json *array, Value *value) {
  Value *items = NEW_ARRAY(arena, Value, array->count);
  for (size_t i = 0; i < array->count; i++)
    if (!value_from_json(arena, &array->items[i], &items[i]))
      return false;
  *value = value_list(arena, items, array->count);
  return true;
}

static bool record_from_json(Arena *arena, const Json *object, Value *value) {
  Field *fields = NEW_ARRAY(arena, Field, object->count);
  for (size_t i = 0; i < object->count; i++) {
    fields[i].key = object->members[i].key;
    if (!value_from_json(arena, &object->members[i].value, &fields[i].value))
      return false;
  }
  *value = value_record(arena, fields, object->count);
  return true;
}

bool value_from_json(Arena *arena, const Json *json, Value *value) {
  switch (json->kind) {
  case JSON_BOOLEAN:
    *value = value_boolean(json->boolean);
    return true;
  case JSON_NUMBER:
    *value = (Value){.kind = VALUE_NUMBER};
    return number_read(arena, json->text, &value->number);
  case JSON_STRING:
    *value = value_string(json->text);
    return true;
  case JSON_ARRAY:
    return list_from_json(arena, json, value);
  case JSON_OBJECT:
    return record_from_json(arena, json, value);
  default:
    *value = (Value){};
    return json->kind == JSON_NULL;
  }
}

Json value_to_json(Arena *arena, Value value) {
  Buffer text = {.arena = arena};
  Json json = {};
  switch (value.kind) {
  case VALUE_NULL:
    break;
  case VALUE_BOOLEAN:
    return json_boolean(value.boolean);
  case VALUE_NUMBER:
  case VALUE_BITS:
    json.kind = number_write(&text, value.number) ? JSON_NUMBER : JSON_STRING;
    json.text = buffer_text(&text);
    break;
  case VALUE_STRING:
  case VALUE_ELEMENT:
    return json_text(value.text);
  case VALUE_LIST:
  case VALUE_SET:
    json = json_array();
    for (size_t i = 0; i < value.compound->count; i++)
      json_push(arena, &json, value_to_json(arena, value.compound->items[i]));
    break;
  case VALUE_RECORD:
    json = json_object();
    for (size_t i = 0; i < value.compound->count; i++)
      json_add(arena, &json, value.compound->keys[i],
               value_to_json(arena, value.compound->items[i]));
    break;
  case VALUE_FUNCTION:
    return json_string("a function");
  }
  return json;
}

static void write_string(Buffer *out, Text text) {
  Text shown = text_slice(text, 0, SHOWN_BYTES);
  json_write_string(out, text_slice(shown, 0, utf8_valid_prefix(shown)));
  buffer_add_string(out, shown.size < text.size ? "…" : "");
}

// `end` is the size of `out` past which no further item is begun.
static void write_value(Buffer *out, Value value, size_t end);

static void write_compound(Buffer *out, const Compound *parts, const char *open, const char *close,
                           size_t end) {
  buffer_add_string(out, open);
  for (size_t i = 0; i < parts->count; i++) {
    buffer_add_string(out, i ? ", " : "");
    if (out->size > end) {
      buffer_printf(out, "… %zu more", parts->count - i);
      break;
    }
    if (parts->keys) {
      write_string(out, parts->keys[i]);
      buffer_add_string(out, ": ");
    }
    write_value(out, parts->items[i], end);
  }
  buffer_add_string(out, close);
}

static void write_value(Buffer *out, Value value, size_t end) {
  switch (value.kind) {
  case VALUE_NULL:
    buffer_add_string(out, "null");
    break;
  case VALUE_BOOLEAN:
    buffer_add_string(out, value.boolean ? "true" : "false");
    break;
  case VALUE_NUMBER:
  case VALUE_BITS:
    number_write(out, value.number);
    break;
  case VALUE_STRING:
    write_string(out, value.text);
    break;
  case VALUE_ELEMENT:
    buffer_add(out, value.text);
    break;
  case VALUE_LIST:
    write_compound(out, value.compound, "[", "]", end);
    break;
  case VALUE_SET:
  case VALUE_RECORD:
    write_compound(out, value.compound, "{", "}", end);
    break;
  case VALUE_FUNCTION:
    buffer_add_string(out, "a function");
    break;
  }
}

void value_write(Buffer *out, Value value) {
  write_value(out, value, out->size + SHOWN_BYTES);
}
