// Writes and follows JSON Pointers.
#include "support/json/pointer.h"

static void add_key(Buffer *pointer, Text key) {
  for (size_t i = 0; i < key.size; i++) {
    if (key.data[i] == '~' || key.data[i] == '/')
      buffer_add_string(pointer, key.data[i] == '~' ? "~0" : "~1");
    else
      buffer_add_byte(pointer, key.data[i]);
  }
}

typedef struct Trail {
  const struct Trail *up;
  const Json *container;
  uint32_t index;
} Trail;

static void add_trail(Buffer *pointer, const Trail *trail) {
  if (!trail)
    return;
  add_trail(pointer, trail->up);
  buffer_add_byte(pointer, '/');
  if (trail->container->kind == JSON_OBJECT)
    add_key(pointer, trail->container->members[trail->index].key);
  else
    buffer_add_integer(pointer, trail->index);
}

static bool search(Buffer *pointer, const Json *here, const Json *wanted, const Trail *up) {
  if (here == wanted) {
    add_trail(pointer, up);
    return true;
  }
  if (here->kind != JSON_ARRAY && here->kind != JSON_OBJECT)
    return false;
  for (Trail trail = {up, here, 0}; trail.index < here->count; trail.index++) {
    const Json *part =
        here->kind == JSON_ARRAY ? &here->items[trail.index] : &here->members[trail.index].value;
    if (search(pointer, part, wanted, &trail))
      return true;
  }
  return false;
}

const char *json_pointer_to(Arena *arena, const Json *root, const Json *value) {
  Buffer pointer = {.arena = arena};
  return search(&pointer, root, value, NULL) ? buffer_text(&pointer).data : NULL;
}

Text json_pointer_key(Arena *arena, Text *pointer) {
  if (!text_starts_with(*pointer, "/"))
    return (Text){};
  const Text rest = text_from(*pointer, 1);
  const Text step = text_slice(rest, 0, text_find(rest, "/"));
  *pointer = text_from(rest, step.size);
  Buffer key = {.arena = arena};
  for (size_t i = 0; i < step.size; i++) {
    const Text escape = text_slice(step, i, i + 2);
    if (step.data[i] != '~')
      buffer_add_byte(&key, step.data[i]);
    else if (text_is(escape, "~0") || text_is(escape, "~1"))
      buffer_add_byte(&key, step.data[++i] == '0' ? '~' : '/');
    else
      return (Text){};
  }
  return buffer_text(&key);
}

const Json *json_pointer_step(Arena *arena, const Json *value, Text *pointer) {
  const Text key = json_pointer_key(arena, pointer);
  int64_t index = 0;
  if (!key.data)
    return NULL;
  if (json_is(value, JSON_ARRAY))
    return text_to_integer(key, &index) && index >= 0 ? json_at(value, (size_t)index) : NULL;
  return json_find(value, key);
}
