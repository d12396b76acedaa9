// From events to a tree: nesting, duplicate keys, and the spelling of literals.
#include "support/json/events.h"

#include "support/base/limits.h"
#include "support/base/map.h"

enum {
  FEW_MEMBERS = 16
}; // up to here, comparing each pair of keys beats hashing

bool json_size_allowed(Text document, Diagnostics *diagnostics) {
  if (document.size <= LIMIT_DOCUMENT_BYTES)
    return true;
  diagnose_error(diagnostics, "limit", NO_SPAN, "the value is larger than the limit of 64 MiB");
  return false;
}

bool json_events_fail(JsonEvents *events, const char *code, size_t offset, const char *message) {
  if (!events->failed)
    diagnose_error(events->diagnostics, code, (Span){offset, 1}, "%s", message);
  events->failed = true;
  return false;
}

void json_events_key(JsonEvents *events, Text key) {
  events->key = text_copy(events->arena, key);
}

static bool skip_digits(Text text, size_t *at) {
  const size_t start = *at;
  while (*at < text.size && text.data[*at] >= '0' && text.data[*at] <= '9')
    ++*at;
  return *at > start;
}

static bool skip_one_of(Text text, size_t *at, char one, char other) {
  const bool found = *at < text.size && (text.data[*at] == one || text.data[*at] == other);
  *at += found;
  return found;
}

static bool is_number(Text text) {
  size_t at = 0;
  skip_one_of(text, &at, '-', '-');
  if (!skip_one_of(text, &at, '0', '0') && !skip_digits(text, &at))
    return false;
  if (skip_one_of(text, &at, '.', '.') && !skip_digits(text, &at))
    return false;
  if (skip_one_of(text, &at, 'e', 'E')) {
    skip_one_of(text, &at, '+', '-');
    if (!skip_digits(text, &at))
      return false;
  }
  return at == text.size;
}

bool json_events_scalar(JsonEvents *events, JsonKind kind, Text text, size_t offset) {
  Json value = {.kind = kind, .offset = (uint32_t)offset};
  if (kind == JSON_NUMBER && !is_number(text))
    return json_events_fail(events, "syntax", offset, "this is not a JSON number");
  if (kind == JSON_NUMBER || kind == JSON_STRING)
    value.text = text_copy(events->arena, text);
  else if (kind == JSON_BOOLEAN && text_is(text, "true"))
    value.boolean = true;
  else if (!text_is(text, kind == JSON_BOOLEAN ? "false" : "null"))
    return json_events_fail(events, "syntax", offset, "expected true, false or null");
  json_events_value(events, value);
  return true;
}

void json_events_value(JsonEvents *events, Json value) {
  vec_push(NULL, &events->pending, (JsonMember){events->key, value});
}

Json *json_events_latest(JsonEvents *events) {
  return &vec_last(&events->pending).value;
}

bool json_events_open(JsonEvents *events, JsonKind kind, size_t offset) {
  if (events->open.count == LIMIT_NESTING)
    return json_events_fail(events, "limit", offset, "nested deeper than the limit of 1,000");
  vec_push(NULL, &events->open, events->pending.count);
  json_events_value(events, (Json){.kind = kind, .offset = (uint32_t)offset});
  return true;
}

static const JsonMember *repeated_member(const JsonMember *members, size_t count) {
  if (count <= FEW_MEMBERS) {
    for (size_t i = 1; i < count; i++)
      for (size_t j = 0; j < i; j++)
        if (text_equal(members[i].key, members[j].key))
          return &members[i];
    return NULL;
  }
  Arena scratch = {};
  Map seen = {};
  size_t checked = 0;
  bool added = true;
  while (added && checked < count)
    map_insert(&scratch, &seen, members[checked++].key, &added);
  arena_free(&scratch);
  return added ? NULL : &members[checked - 1];
}

bool json_events_close(JsonEvents *events) {
  const size_t start = vec_pop(&events->open) + 1;
  const JsonMember *parts = events->pending.items + start;
  Json *container = &events->pending.items[start - 1].value;
  const size_t count = events->pending.count - start;
  events->pending.count = start;
  container->count = container->capacity = (uint32_t)count;
  if (container->kind == JSON_ARRAY) {
    container->items = arena_reserve(events->arena, count * sizeof(Json));
    for (size_t i = 0; i < count; i++)
      container->items[i] = parts[i].value;
    return true;
  }
  container->members = arena_copy(events->arena, parts, count * sizeof *parts);
  const JsonMember *repeated = repeated_member(parts, count);
  if (!repeated)
    return true;
  const Text message =
      text_format(events->arena, "the key \"%.*s\" appears twice", TEXT_ARGS(repeated->key));
  return json_events_fail(events, "duplicate-key", repeated->value.offset, message.data);
}

const Json *json_events_finish(JsonEvents *events) {
  const Json *root = NULL;
  if (!events->failed)
    root = arena_copy(events->arena, &events->pending.items[0].value, sizeof(Json));
  vec_free(&events->pending);
  vec_free(&events->open);
  return root;
}
