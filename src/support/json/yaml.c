// YAML into the value tree, through libyaml's events. An alias shares the value of its anchor.
#include "support/json/yaml.h"

#include "support/base/limits.h"
#include "support/base/map.h"
#include "support/base/utf8.h"
#include "support/json/events.h"

#include <errno.h>
#include <inttypes.h>
#include <yaml.h>

#define STANDARD_TAG "tag:yaml.org,2002:"
#define DIGITS "0123456789"

enum {
  BYTES_PER_VALUE = 8,
  OCTAL = 8,
  HEXADECIMAL = 16
};

// How large and how deep a value would be with its aliases written out.
typedef struct {
  size_t bytes, height;
} Extent;

typedef struct {
  Json value;
  Extent extent;
} Anchor;

typedef struct {
  Text anchor;
  Extent extent;
  bool is_mapping, has_key, merges;
} Collection;

typedef struct {
  Arena *arena, scratch;
  Text text;
  size_t character, offset; // of the latest event; libyaml counts in characters
  JsonEvents events;
  VEC(Collection) open;
  Map anchors;
  size_t aliased_bytes;
  Json documents;
} Reader;

static void move_to(Reader *reader, yaml_mark_t mark) {
  for (; reader->character < mark.index && reader->offset < reader->text.size; reader->character++)
    utf8_next(reader->text, &reader->offset);
}

static bool fail(Reader *reader, const char *code, const char *message) {
  return json_events_fail(&reader->events, code, reader->offset, message);
}

static bool is_one_of(const char *word, const char *a, const char *b, const char *c) {
  return strcmp(word, a) == 0 || strcmp(word, b) == 0 || strcmp(word, c) == 0;
}

// 0x1F or 0o17 in decimal; NULL data for anything else.
static Text radix_number(Reader *reader, const char *word) {
  const bool is_hex = strncmp(word, "0x", 2) == 0;
  if ((!is_hex && strncmp(word, "0o", 2) != 0) || !word[2] ||
      word[2 + strspn(word + 2, is_hex ? DIGITS "abcdefABCDEF" : "01234567")])
    return (Text){};
  errno = 0;
  const uint64_t value = strtoull(word + 2, NULL, is_hex ? HEXADECIMAL : OCTAL);
  if (errno)
    fail(reader, "limit", "a number in this base may have at most 64 bits");
  return text_format(reader->arena, "%" PRIu64, value);
}

// A number such as +007, 1. or .5e3 as JSON spells it; NULL data for anything else.
static Text decimal_number(Arena *arena, const char *word) {
  const char *whole = word + (*word == '-' || *word == '+');
  Text integer = {whole, strspn(whole, DIGITS)};
  const char *after = whole + integer.size + (whole[integer.size] == '.');
  const Text fraction = {after, strspn(after, DIGITS)};
  const char *exponent = after + fraction.size;
  if (integer.size + fraction.size == 0 || (*exponent && *exponent != 'e' && *exponent != 'E'))
    return (Text){};
  if (*exponent) {
    const char *power = exponent + 1 + (exponent[1] == '-' || exponent[1] == '+');
    if (!*power || power[strspn(power, DIGITS)])
      return (Text){};
  }
  while (text_starts_with(integer, "0"))
    integer = text_from(integer, 1);
  return text_format(arena, "%s%s%.*s%s%.*s%s", *word == '-' ? "-" : "", integer.size ? "" : "0",
                     TEXT_ARGS(integer), fraction.size ? "." : "", TEXT_ARGS(fraction), exponent);
}

// What a scalar means when nothing marks it as a string. `text` ends with a NUL.
static Json plain_value(Reader *reader, Text text) {
  const char *word = text.data;
  if (!*word || strcmp(word, "~") == 0 || is_one_of(word, "null", "Null", "NULL"))
    return (Json){};
  if (is_one_of(word, "true", "True", "TRUE") || is_one_of(word, "false", "False", "FALSE"))
    return json_boolean(*word == 't' || *word == 'T');
  if (is_one_of(word + (*word == '-' || *word == '+'), ".inf", ".Inf", ".INF") ||
      is_one_of(word, ".nan", ".NaN", ".NAN"))
    fail(reader, "syntax", "JSON has no such number; quote it to make it a string");
  Text number = radix_number(reader, word);
  if (!number.data)
    number = decimal_number(reader->arena, word);
  return number.data ? (Json){.kind = JSON_NUMBER, .text = number}
                     : json_text(text_copy(reader->arena, text));
}

// A tag may only confirm the kind that a value has anyway.
static bool check_tag(Reader *reader, const yaml_char_t *tag, JsonKind kind) {
  static const char *const names[] = {
      [JSON_NULL] = "null",  [JSON_BOOLEAN] = "bool", [JSON_NUMBER] = "int",
      [JSON_STRING] = "str", [JSON_ARRAY] = "seq",    [JSON_OBJECT] = "map",
  };
  const Text written = text_of((const char *)tag);
  const Text name = text_from(written, strlen(STANDARD_TAG));
  if (!tag || text_is(written, "!") ||
      (text_starts_with(written, STANDARD_TAG) &&
       (text_is(name, names[kind]) || (kind == JSON_NUMBER && text_is(name, "float")))))
    return true;
  return fail(reader, "syntax",
              text_format(reader->arena, "the tag %s has no meaning in JSON here", tag).data);
}

static bool expects_key(const Reader *reader) {
  return reader->open.count && vec_last(&reader->open).is_mapping &&
         !vec_last(&reader->open).has_key;
}

static void set_anchor(Reader *reader, Text name, Json value, Extent extent) {
  if (name.data)
    map_insert(&reader->scratch, &reader->anchors, name, NULL)->pointer =
        arena_copy(&reader->scratch, &(Anchor){value, extent}, sizeof(Anchor));
}

// Accounts for the value that was just completed.
static bool finish_value(Reader *reader, Text anchor, Extent extent) {
  set_anchor(reader, anchor, *json_events_latest(&reader->events), extent);
  if (reader->open.count) {
    Collection *parent = &vec_last(&reader->open);
    parent->has_key = false;
    parent->extent.bytes += extent.bytes;
    parent->extent.height = MAX(parent->extent.height, extent.height + 1);
  }
  return !reader->events.failed;
}

static bool take_key(Reader *reader, Text key) {
  json_events_key(&reader->events, key);
  vec_last(&reader->open).has_key = true;
  vec_last(&reader->open).extent.bytes += key.size;
  return true;
}

static bool take_scalar(Reader *reader, const yaml_event_t *event) {
  const Text text = {(const char *)event->data.scalar.value, event->data.scalar.length};
  const Text anchor = text_of((const char *)event->data.scalar.anchor);
  const Text tag = text_of((const char *)event->data.scalar.tag);
  const Extent extent = {BYTES_PER_VALUE + text.size, 0};
  const bool is_plain = tag.data ? !text_is(tag, STANDARD_TAG "str") && !text_is(tag, "!")
                                 : event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
  if (expects_key(reader)) {
    vec_last(&reader->open).merges |= is_plain && text_is(text, "<<");
    take_key(reader, text);
    set_anchor(reader, anchor, json_text(reader->events.key), extent);
    return true;
  }
  if (reader->open.count == 0 && is_plain && text.size == 0)
    return true;
  Json value = is_plain ? plain_value(reader, text) : json_text(text_copy(reader->arena, text));
  value.offset = (uint32_t)reader->offset;
  json_events_value(&reader->events, value);
  return check_tag(reader, event->data.scalar.tag, value.kind) &&
         finish_value(reader, anchor, extent);
}

static bool take_alias(Reader *reader, const yaml_char_t *name) {
  const MapValue *found = map_find(&reader->anchors, text_of((const char *)name));
  if (!found)
    return fail(reader, "syntax", "no anchor of this name is complete before the alias");
  const Anchor *anchor = found->constant;
  reader->aliased_bytes += anchor->extent.bytes;
  if (reader->aliased_bytes > LIMIT_DOCUMENT_BYTES)
    return fail(reader, "limit", "the aliases expand past the limit of 64 MiB");
  if (reader->open.count + anchor->extent.height > LIMIT_NESTING)
    return fail(reader, "limit", "the aliases nest deeper than the limit of 1,000");
  if (expects_key(reader))
    return anchor->value.kind == JSON_STRING ? take_key(reader, anchor->value.text)
                                             : fail(reader, "syntax", "a key must be a string");
  json_events_value(&reader->events, anchor->value);
  return finish_value(reader, (Text){}, anchor->extent);
}

static bool open_collection(Reader *reader, JsonKind kind, const yaml_char_t *anchor,
                            const yaml_char_t *tag) {
  if (expects_key(reader))
    return fail(reader, "syntax", "a key must be a string");
  Collection collection = {.extent = {BYTES_PER_VALUE, 1}, .is_mapping = kind == JSON_OBJECT};
  if (anchor)
    collection.anchor = text_copy(&reader->scratch, text_of((const char *)anchor));
  vec_push(&reader->scratch, &reader->open, collection);
  return check_tag(reader, tag, kind) && json_events_open(&reader->events, kind, reader->offset);
}

static void add_new_members(Reader *reader, Json *merged, Map *seen, const Json *source) {
  if (source->kind != JSON_OBJECT) {
    fail(reader, "syntax", "<< merges a mapping, or a sequence of them");
    return;
  }
  for (uint32_t i = 0; i < source->count; i++) {
    const JsonMember *member = &source->members[i];
    bool added;
    map_insert(&reader->scratch, seen, member->key, &added);
    if (added && !text_is(member->key, "<<"))
      json_add(reader->arena, merged, member->key, member->value);
  }
}

// A mapping's own members win, and then those of its sources in order.
static void merge(Reader *reader, Json *mapping) {
  Json merged = {.kind = JSON_OBJECT, .offset = mapping->offset, .members = NULL};
  Map seen = {};
  add_new_members(reader, &merged, &seen, mapping);
  const Json *sources = json_get(mapping, "<<");
  if (sources->kind != JSON_ARRAY)
    add_new_members(reader, &merged, &seen, sources);
  for (size_t i = 0; i < json_length(sources); i++)
    add_new_members(reader, &merged, &seen, json_at(sources, i));
  *mapping = merged;
}

static bool close_collection(Reader *reader) {
  const Collection collection = vec_pop(&reader->open);
  if (json_events_close(&reader->events) && collection.merges)
    merge(reader, json_events_latest(&reader->events));
  return finish_value(reader, collection.anchor, collection.extent);
}

static bool take_event(Reader *reader, const yaml_event_t *event) {
  move_to(reader, event->start_mark);
  switch (event->type) {
  case YAML_SCALAR_EVENT:
    return take_scalar(reader, event);
  case YAML_ALIAS_EVENT:
    return take_alias(reader, event->data.alias.anchor);
  case YAML_SEQUENCE_START_EVENT:
    return open_collection(reader, JSON_ARRAY, event->data.sequence_start.anchor,
                           event->data.sequence_start.tag);
  case YAML_MAPPING_START_EVENT:
    return open_collection(reader, JSON_OBJECT, event->data.mapping_start.anchor,
                           event->data.mapping_start.tag);
  case YAML_SEQUENCE_END_EVENT:
  case YAML_MAPPING_END_EVENT:
    return close_collection(reader);
  case YAML_DOCUMENT_END_EVENT:
    if (reader->events.pending.count)
      json_push(reader->arena, &reader->documents, vec_pop(&reader->events.pending).value);
    reader->anchors = (Map){};
    return true;
  default:
    return event->type != YAML_STREAM_END_EVENT;
  }
}

const Json *yaml_read(Arena *arena, Text text, Diagnostics *diagnostics) {
  yaml_parser_t parser;
  if (!json_size_allowed(text, diagnostics))
    return NULL;
  if (!yaml_parser_initialize(&parser))
    abort();
  yaml_parser_set_input_string(&parser, (const yaml_char_t *)(text.data ? text.data : ""),
                               text.size);
  yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
  Reader reader = {.arena = arena,
                   .text = text,
                   .events = {.arena = arena, .diagnostics = diagnostics},
                   .documents = json_array()};
  yaml_event_t event;
  for (bool goes_on = true; goes_on && yaml_parser_parse(&parser, &event);
       yaml_event_delete(&event))
    goes_on = take_event(&reader, &event);
  if (parser.error != YAML_NO_ERROR) {
    move_to(&reader, parser.problem_mark);
    if (parser.error == YAML_READER_ERROR)
      reader.offset = parser.problem_offset;
    fail(&reader, "syntax", text_format(arena, "invalid YAML: %s", parser.problem).data);
  }
  yaml_parser_delete(&parser);
  arena_free(&reader.scratch);
  if (reader.documents.count == 0)
    json_push(arena, &reader.documents, (Json){});
  json_events_value(&reader.events, reader.documents);
  return json_events_finish(&reader.events);
}
