// Deterministic CBOR, through libcbor's encoders and its streaming decoder.
#include "verify/witness/wire.h"

#include <cbor.h>

enum {
  LONGEST_HEAD = 9,
  // The first byte of a string whose length takes eight bytes. No string here is that long, and
  // libcbor 0.8 overflows when it adds such a length to its position.
  HUGE_BYTES = 0x5B,
  HUGE_TEXT = 0x7B,
};

static size_t encode_head(WireType type, size_t count, unsigned char *head) {
  switch (type) {
  case WIRE_BYTES:
    return cbor_encode_bytestring_start(count, head, LONGEST_HEAD);
  case WIRE_TEXT:
    return cbor_encode_string_start(count, head, LONGEST_HEAD);
  case WIRE_ARRAY:
    return cbor_encode_array_start(count, head, LONGEST_HEAD);
  default:
    return cbor_encode_map_start(count, head, LONGEST_HEAD);
  }
}

void wire_put_head(Buffer *out, WireType type, size_t count) {
  out->size += encode_head(type, count, (unsigned char *)buffer_reserve(out, LONGEST_HEAD));
}

void wire_put_string(Buffer *out, WireType type, Text string) {
  wire_put_head(out, type, string.size);
  buffer_add(out, string);
}

typedef struct {
  WireType type;
  size_t count;
  const char *data; // of a string
} WireItem;

static void on_bytes(void *item, cbor_data data, size_t size) {
  *(WireItem *)item = (WireItem){WIRE_BYTES, size, (const char *)data};
}

static void on_text(void *item, cbor_data data, size_t size) {
  *(WireItem *)item = (WireItem){WIRE_TEXT, size, (const char *)data};
}

static void on_array(void *item, size_t count) {
  *(WireItem *)item = (WireItem){WIRE_ARRAY, count, NULL};
}

static void on_map(void *item, size_t count) {
  *(WireItem *)item = (WireItem){WIRE_MAP, count, NULL};
}

static bool take(Text *rest, WireType type, WireItem *item) {
  *item = (WireItem){};
  if (rest->size == 0 || rest->data[0] == HUGE_BYTES || rest->data[0] == HUGE_TEXT)
    return false;
  struct cbor_callbacks callbacks = cbor_empty_callbacks;
  callbacks.byte_string = on_bytes;
  callbacks.string = on_text;
  callbacks.array_start = on_array;
  callbacks.map_start = on_map;
  const struct cbor_decoder_result result =
      cbor_stream_decode((cbor_data)rest->data, rest->size, &callbacks, item);
  if (result.status != CBOR_DECODER_FINISHED || item->type != type || item->count > rest->size)
    return false;
  unsigned char head[LONGEST_HEAD];
  const size_t shortest = encode_head(type, item->count, head) + (item->data ? item->count : 0);
  *rest = text_from(*rest, result.read);
  return result.read == shortest;
}

bool wire_take_head(Text *rest, WireType type, size_t *count) {
  WireItem item;
  const bool taken = take(rest, type, &item);
  *count = item.count;
  return taken;
}

bool wire_take_string(Text *rest, WireType type, Text *string) {
  WireItem item;
  const bool taken = take(rest, type, &item);
  *string = (Text){item.data, item.count};
  return taken;
}

bool wire_key_precedes(Text a, Text b) {
  return a.size != b.size ? a.size < b.size : text_compare(a, b) < 0;
}
