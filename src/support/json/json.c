// Building values, and looking into them.
#include "support/json/json.h"

#include <math.h>

Json json_boolean(bool value) {
  return (Json){.kind = JSON_BOOLEAN, .boolean = value};
}

Json json_integer(Arena *arena, int64_t value) {
  char digits[128];
  Buffer buffer = {.arena = arena, .data = digits, .capacity = sizeof digits};
  buffer_add_integer(&buffer, value);
  return (Json){.kind = JSON_NUMBER, .text = text_copy(arena, buffer_text(&buffer))};
}

Json json_real(Arena *arena, double value) {
  if (!isfinite(value))
    return (Json){};
  return (Json){.kind = JSON_NUMBER, .text = text_format(arena, "%.6g", value)};
}

Json json_text(Text text) {
  return (Json){.kind = JSON_STRING, .text = text.data ? text : TEXT("")};
}

Json json_string(const char *string) {
  return string ? json_text(text_of(string)) : (Json){};
}

Json json_array(void) {
  return (Json){.kind = JSON_ARRAY, .items = NULL};
}

Json json_object(void) {
  return (Json){.kind = JSON_OBJECT, .members = NULL};
}

static void *with_room(Arena *arena, Json *container, void *parts, size_t part_size) {
  if (container->count < container->capacity)
    return parts;
  size_t capacity = container->count;
  parts = vec_grow(arena, parts, &capacity, capacity + 1, part_size);
  container->capacity = (uint32_t)capacity;
  return parts;
}

void json_push(Arena *arena, Json *array, Json item) {
  array->items = with_room(arena, array, array->items, sizeof(Json));
  array->items[array->count++] = item;
}

void json_add(Arena *arena, Json *object, Text key, Json value) {
  object->members = with_room(arena, object, object->members, sizeof(JsonMember));
  object->members[object->count++] = (JsonMember){key, value};
}

void json_set(Arena *arena, Json *object, const char *key, Json value) {
  Json *present = (Json *)json_get(object, key);
  if (present)
    *present = value;
  else
    json_add(arena, object, text_of(key), value);
}

const Json *json_find(const Json *object, Text key) {
  if (json_is(object, JSON_OBJECT))
    for (uint32_t i = 0; i < object->count; i++)
      if (text_equal(object->members[i].key, key))
        return &object->members[i].value;
  return NULL;
}

const Json *json_get(const Json *object, const char *key) {
  return json_find(object, text_of(key));
}

size_t json_length(const Json *array) {
  return json_is(array, JSON_ARRAY) ? array->count : 0;
}

const Json *json_at(const Json *array, size_t index) {
  return index < json_length(array) ? &array->items[index] : NULL;
}

Text json_as_text(const Json *string) {
  return json_is(string, JSON_STRING) ? string->text : (Text){};
}

bool json_as_integer(const Json *number, int64_t *value) {
  return json_is(number, JSON_NUMBER) && text_to_integer(number->text, value);
}

bool json_as_real(const Json *number, double *value) {
  if (!json_is(number, JSON_NUMBER))
    return false;
  *value = strtod(number->text.data, NULL);
  return true;
}
