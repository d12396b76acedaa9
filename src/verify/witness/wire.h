// The little of CBOR that bundles and stored entries use: maps, arrays, text and bytes, of
// definite length, with the shortest heads and no tags.
#pragma once

#include "support/base/buffer.h"

typedef enum {
  WIRE_OTHER,
  WIRE_BYTES,
  WIRE_TEXT,
  WIRE_ARRAY,
  WIRE_MAP
} WireType;

void wire_put_head(Buffer *out, WireType type, size_t count);
void wire_put_string(Buffer *out, WireType type, Text string);

// Each takes an item of that type off `rest`, or returns false. A string borrows from `rest`, and
// a count is at most the bytes that are left.
bool wire_take_head(Text *rest, WireType type, size_t *count);
bool wire_take_string(Text *rest, WireType type, Text *string);

// The order of a map's text keys: shorter first, then bytewise.
bool wire_key_precedes(Text a, Text b);
