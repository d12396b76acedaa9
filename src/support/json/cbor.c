// CBOR into the value tree. libcbor's streaming decoder reads each head, so no length that an item
// claims is believed before its bytes have been seen.
#include "support/json/cbor.h"

#include "support/base/map.h"
#include "support/base/utf8.h"
#include "support/json/events.h"

#include <cbor.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <sodium/utils.h>

enum {
  FIRST_TAG = 0xC0,
  FIRST_SIMPLE = 0xE0,
  SIMPLE_IN_NEXT_BYTE = 0xF8,
  LEAST_LONG_SIMPLE = 32,
  LARGEST_IN_HEAD = 23,
  SIMPLE_FALSE = 20,
  SIMPLE_TRUE,
  SIMPLE_NULL,
  SIMPLE_UNDEFINED,
};

typedef enum {
  HEAD_INVALID,
  HEAD_UNSIGNED,
  HEAD_NEGATIVE,
  HEAD_BYTES,
  HEAD_TEXT,
  HEAD_ARRAY,
  HEAD_MAP,
  HEAD_TAG,
  HEAD_SIMPLE,
  HEAD_FLOAT,
  HEAD_BREAK,
} HeadKind;

typedef struct {
  HeadKind kind;
  bool indefinite;
  uint64_t argument;
  double real;
  Text content;
  size_t offset;
} Head;

#define ON(name, Parameter, ...)                                                                   \
  static void name(void *head, Parameter value) {                                                  \
    *(Head *)head = (Head){__VA_ARGS__};                                                           \
  }
#define ON_MARK(name, ...)                                                                         \
  static void name(void *head) {                                                                   \
    *(Head *)head = (Head){__VA_ARGS__};                                                           \
  }

ON(on_uint8, uint8_t, HEAD_UNSIGNED, .argument = value)
ON(on_uint16, uint16_t, HEAD_UNSIGNED, .argument = value)
ON(on_uint32, uint32_t, HEAD_UNSIGNED, .argument = value)
ON(on_uint64, uint64_t, HEAD_UNSIGNED, .argument = value)
ON(on_negint8, uint8_t, HEAD_NEGATIVE, .argument = value)
ON(on_negint16, uint16_t, HEAD_NEGATIVE, .argument = value)
ON(on_negint32, uint32_t, HEAD_NEGATIVE, .argument = value)
ON(on_negint64, uint64_t, HEAD_NEGATIVE, .argument = value)
ON(on_array, size_t, HEAD_ARRAY, .argument = value)
ON(on_map, size_t, HEAD_MAP, .argument = value)
ON(on_tag, uint64_t, HEAD_TAG, .argument = value)
ON(on_float, float, HEAD_FLOAT, .real = value)
ON(on_double, double, HEAD_FLOAT, .real = value)
ON_MARK(on_open_bytes, HEAD_BYTES, .indefinite = true)
ON_MARK(on_open_text, HEAD_TEXT, .indefinite = true)
ON_MARK(on_open_array, HEAD_ARRAY, .indefinite = true)
ON_MARK(on_open_map, HEAD_MAP, .indefinite = true)
ON_MARK(on_break, .kind = HEAD_BREAK)

static void on_bytes(void *head, cbor_data bytes, size_t size) {
  *(Head *)head = (Head){HEAD_BYTES, .content = {(const char *)bytes, size}};
}

static void on_text(void *head, cbor_data bytes, size_t size) {
  *(Head *)head = (Head){HEAD_TEXT, .content = {(const char *)bytes, size}};
}

// Simple values never reach libcbor; see read_head.
static const struct cbor_callbacks callbacks = {
    .uint8 = on_uint8,
    .uint16 = on_uint16,
    .uint32 = on_uint32,
    .uint64 = on_uint64,
    .negint8 = on_negint8,
    .negint16 = on_negint16,
    .negint32 = on_negint32,
    .negint64 = on_negint64,
    .byte_string = on_bytes,
    .byte_string_start = on_open_bytes,
    .string = on_text,
    .string_start = on_open_text,
    .array_start = on_array,
    .indef_array_start = on_open_array,
    .map_start = on_map,
    .indef_map_start = on_open_map,
    .tag = on_tag,
    .float2 = on_float,
    .float4 = on_float,
    .float8 = on_double,
    .indef_break = on_break,
};

typedef struct {
  Text bytes;
  size_t at;
  JsonEvents events;
} Reader;

static bool fail(Reader *reader, size_t offset, const char *problem) {
  const Text message =
      text_format(reader->events.arena, "invalid CBOR at byte %zu: %s", offset, problem);
  return json_events_fail(&reader->events, "syntax", offset, message.data);
}

// libcbor 0.8 refuses tags and simple values that had no meaning when it was written, so the heads
// of those that take one or two bytes are read here.
static bool read_head(Reader *reader, Head *head) {
  const size_t offset = reader->at, left = reader->bytes.size - offset;
  *head = (Head){};
  if (left == 0)
    return fail(reader, offset, "the bytes end inside an item");
  const unsigned char *next = (const unsigned char *)reader->bytes.data + offset;
  struct cbor_decoder_result result = {.read = 1};
  if (next[0] >= FIRST_TAG && next[0] <= FIRST_TAG + LARGEST_IN_HEAD) {
    *head = (Head){HEAD_TAG, .argument = next[0] - FIRST_TAG};
  } else if (next[0] >= FIRST_SIMPLE && next[0] <= FIRST_SIMPLE + LARGEST_IN_HEAD) {
    *head = (Head){HEAD_SIMPLE, .argument = next[0] - FIRST_SIMPLE};
  } else if (next[0] == SIMPLE_IN_NEXT_BYTE && left > 1 && next[1] >= LEAST_LONG_SIMPLE) {
    *head = (Head){HEAD_SIMPLE, .argument = next[1]};
    result.read = 2;
  } else {
    result = cbor_stream_decode(next, left, &callbacks, head);
  }
  if (result.status == CBOR_DECODER_NEDATA || head->content.size > left || result.read > left)
    return fail(reader, offset, "the bytes end inside an item");
  head->offset = offset;
  reader->at += result.read;
  return head->kind != HEAD_INVALID || fail(reader, offset, "no item starts with this byte");
}

Json cbor_bytes_value(Arena *arena, Text bytes) {
  const size_t size = 2 * bytes.size;
  char *digits = sodium_bin2hex(arena_reserve(arena, size + 1), size + 1,
                                (const unsigned char *)bytes.data, bytes.size);
  return (Json){.kind = JSON_STRING, .cbor = CBOR_ITEM_BYTES, .text = {digits, size}};
}

Text cbor_bytes_content(Arena *arena, const Json *bytes) {
  const size_t size = bytes->text.size / 2;
  unsigned char *content = arena_reserve(arena, size);
  sodium_hex2bin(content, size, bytes->text.data, bytes->text.size, NULL, NULL, NULL);
  return (Text){(const char *)content, size};
}

Json cbor_float_value(Arena *arena, double number) {
  if (!isfinite(number)) {
    const char *name = isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    return (Json){.kind = JSON_STRING, .cbor = CBOR_ITEM_FLOAT, .text = text_of(name)};
  }
  Text text = text_format(arena, "%.*g", DBL_DIG, number);
  if (strtod(text.data, NULL) != number)
    text = text_format(arena, "%.*g", DBL_DECIMAL_DIG, number);
  if (!strpbrk(text.data, ".e"))
    text = text_format(arena, "%s.0", text.data);
  return (Json){.kind = JSON_NUMBER, .cbor = CBOR_ITEM_FLOAT, .text = text};
}

static Json integer_value(Arena *arena, uint64_t argument, bool negative) {
  const Text text = !negative                ? text_format(arena, "%" PRIu64, argument)
                    : argument == UINT64_MAX ? TEXT("-18446744073709551616")
                                             : text_format(arena, "-%" PRIu64, argument + 1);
  return (Json){.kind = JSON_NUMBER, .cbor = CBOR_ITEM_INTEGER, .text = text};
}

static Json simple_value(Arena *arena, uint64_t number) {
  if (number == SIMPLE_FALSE || number == SIMPLE_TRUE)
    return json_boolean(number == SIMPLE_TRUE);
  if (number == SIMPLE_NULL)
    return (Json){};
  const Text name = number == SIMPLE_UNDEFINED ? TEXT("undefined")
                                               : text_format(arena, "simple(%" PRIu64 ")", number);
  return (Json){.kind = JSON_STRING, .cbor = CBOR_ITEM_SIMPLE, .text = name};
}

int cbor_simple_number(const Json *value) {
  if (value->kind == JSON_BOOLEAN)
    return value->boolean ? SIMPLE_TRUE : SIMPLE_FALSE;
  if (value->kind == JSON_NULL)
    return SIMPLE_NULL;
  if (value->cbor != CBOR_ITEM_SIMPLE)
    return -1;
  const char *bracket = strchr(value->text.data, '(');
  return bracket ? (int)strtol(bracket + 1, NULL, 10) : SIMPLE_UNDEFINED;
}

static bool accept_chunk(Reader *reader, const Head *chunk) {
  return chunk->kind == HEAD_BYTES || utf8_valid_prefix(chunk->content) == chunk->content.size ||
         fail(reader, chunk->offset, "a text string is not UTF-8");
}

static bool read_string(Reader *reader, const Head *head, Json *value) {
  Arena *arena = reader->events.arena;
  Buffer chunks = {.arena = arena};
  Head chunk;
  while (head->indefinite && read_head(reader, &chunk) && chunk.kind != HEAD_BREAK) {
    if (chunk.kind != head->kind || chunk.indefinite)
      return fail(reader, chunk.offset, "this is no chunk of the string around it");
    if (!accept_chunk(reader, &chunk))
      return false;
    buffer_add(&chunks, chunk.content);
  }
  const Text content = head->indefinite ? buffer_text(&chunks) : head->content;
  *value = head->kind == HEAD_BYTES ? cbor_bytes_value(arena, content)
                                    : json_text(text_copy(arena, content));
  return !reader->events.failed && accept_chunk(reader, head);
}

static Json pair_of(Arena *arena, Text first_key, Json first, Json value) {
  const JsonMember members[] = {{first_key, first}, {TEXT("value"), value}};
  return (Json){.kind = JSON_OBJECT,
                .offset = first.offset,
                .members = arena_copy(arena, members, sizeof members),
                .count = COUNT_OF(members)};
}

// `parts` are keys and values in turn.
static bool check_keys_differ(Reader *reader, const Json *parts) {
  Arena scratch = {};
  Map seen = {};
  Buffer identity = {.arena = &scratch};
  bool added = true;
  for (uint32_t i = 0; added && i < parts->count && parts->count > 2; i += 2) {
    identity.size = 0;
    buffer_add_byte(&identity, (char)parts->items[i].cbor);
    json_write(&identity, &parts->items[i]);
    map_insert(&scratch, &seen, buffer_text(&identity), &added);
    if (!added)
      fail(reader, parts->items[i].offset, "this key appears twice in its map");
  }
  arena_free(&scratch);
  return added;
}

static Json map_of(Arena *arena, const Json *parts) {
  bool all_text = true;
  for (uint32_t i = 0; i < parts->count; i += 2)
    all_text &= parts->items[i].kind == JSON_STRING && parts->items[i].cbor == CBOR_ITEM_NONE;
  Json map =
      all_text ? json_object() : (Json){.kind = JSON_ARRAY, .cbor = CBOR_ITEM_MAP, .items = NULL};
  for (uint32_t i = 0; i < parts->count; i += 2)
    if (all_text)
      json_add(arena, &map, parts->items[i].text, parts->items[i + 1]);
    else
      json_push(arena, &map, pair_of(arena, TEXT("key"), parts->items[i], parts->items[i + 1]));
  return map;
}

static bool read_item(Reader *reader, const Head *head);

// Gathers the parts of an array, a map or a tag as an array, and then gives that its shape.
static bool read_container(Reader *reader, const Head *head) {
  JsonEvents *events = &reader->events;
  const uint64_t width = head->kind == HEAD_MAP ? 2 : 1;
  const uint64_t count = head->kind == HEAD_TAG ? 1 : head->argument;
  if (!json_events_open(events, JSON_ARRAY, head->offset))
    return false;
  for (uint64_t i = 0; head->indefinite || i / width < count; i++) {
    Head part;
    if (!read_head(reader, &part))
      return false;
    if (part.kind == HEAD_BREAK && head->indefinite && i % width == 0)
      break;
    if (!read_item(reader, &part))
      return false;
  }
  json_events_close(events);
  Json *value = json_events_latest(events);
  if (head->kind == HEAD_TAG) {
    const Json number = integer_value(events->arena, head->argument, false);
    *value = pair_of(events->arena, TEXT("tag"), number, value->items[0]);
    value->cbor = CBOR_ITEM_TAG;
  } else if (head->kind == HEAD_MAP && check_keys_differ(reader, value)) {
    *value = map_of(events->arena, value);
  }
  value->offset = (uint32_t)head->offset;
  return !events->failed;
}

static bool read_item(Reader *reader, const Head *head) {
  Arena *arena = reader->events.arena;
  Json value = {};
  switch (head->kind) {
  case HEAD_ARRAY:
  case HEAD_MAP:
  case HEAD_TAG:
    return read_container(reader, head);
  case HEAD_UNSIGNED:
  case HEAD_NEGATIVE:
    value = integer_value(arena, head->argument, head->kind == HEAD_NEGATIVE);
    break;
  case HEAD_BYTES:
  case HEAD_TEXT:
    if (!read_string(reader, head, &value))
      return false;
    break;
  case HEAD_SIMPLE:
    value = simple_value(arena, head->argument);
    break;
  case HEAD_FLOAT:
    value = cbor_float_value(arena, head->real);
    break;
  default:
    return fail(reader, head->offset, "a break stands where an item must");
  }
  value.offset = (uint32_t)head->offset;
  json_events_value(&reader->events, value);
  return true;
}

static bool read_next(Reader *reader) {
  Head head;
  return read_head(reader, &head) && read_item(reader, &head);
}

const Json *cbor_read(Arena *arena, Text bytes, Diagnostics *diagnostics) {
  if (!json_size_allowed(bytes, diagnostics))
    return NULL;
  Reader reader = {bytes, .events = {.arena = arena, .diagnostics = diagnostics}};
  if (read_next(&reader) && reader.at < bytes.size)
    fail(&reader, reader.at, "more follows the item");
  return json_events_finish(&reader.events);
}

const Json *cbor_read_sequence(Arena *arena, Text bytes, Diagnostics *diagnostics) {
  if (!json_size_allowed(bytes, diagnostics))
    return NULL;
  Reader reader = {bytes, .events = {.arena = arena, .diagnostics = diagnostics}};
  bool is_sound = json_events_open(&reader.events, JSON_ARRAY, 0);
  while (is_sound && reader.at < bytes.size)
    is_sound = read_next(&reader);
  if (is_sound)
    json_events_close(&reader.events);
  return json_events_finish(&reader.events);
}
