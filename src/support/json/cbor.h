// CBOR (RFC 8949) into the value tree. CborItem says how what JSON lacks is held.
#pragma once

#include "support/json/json.h"

// Reads exactly one data item. Duplicate keys, text that is not UTF-8, and input past the limits
// of size and nesting are errors. NULL on an error.
const Json *cbor_read(Arena *arena, Text bytes, Diagnostics *diagnostics);
// Reads any number of items (RFC 8742), as an array.
const Json *cbor_read_sequence(Arena *arena, Text bytes, Diagnostics *diagnostics);

// Values as the reader would make them, and their contents.
Json cbor_bytes_value(Arena *arena, Text bytes);
Json cbor_float_value(Arena *arena, double number);
Text cbor_bytes_content(Arena *arena, const Json *bytes);
// The number of false, true, null or another simple value; -1 for anything else.
int cbor_simple_number(const Json *value);
