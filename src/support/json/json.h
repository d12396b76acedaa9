// The one value tree. Values are small and are passed by value; their parts live in an arena.
#pragma once

#include "support/base/diagnostic.h"

typedef enum : uint8_t {
  JSON_NULL,
  JSON_BOOLEAN,
  JSON_NUMBER,
  JSON_STRING,
  JSON_ARRAY,
  JSON_OBJECT,
} JsonKind;

// What a value was in CBOR, where JSON alone would not tell.
typedef enum : uint8_t {
  CBOR_ITEM_NONE,
  CBOR_ITEM_INTEGER, // a number
  CBOR_ITEM_FLOAT,   // a number, or the string "NaN", "Infinity" or "-Infinity"
  CBOR_ITEM_BYTES,   // a string of lowercase hexadecimal digits
  CBOR_ITEM_SIMPLE,  // the string "undefined", or one like "simple(16)"
  CBOR_ITEM_TAG,     // {"tag": number, "value": content}
  CBOR_ITEM_MAP,     // with a key that is not text: an array of {"key": key, "value": value}
} CborItem;

typedef struct Json Json;
typedef struct JsonMember JsonMember;

// A zeroed Json is null.
struct Json {
  JsonKind kind;
  CborItem cbor;
  uint32_t offset; // in the text that it was read from
  union {
    bool boolean;
    Text text; // a string's bytes, or a number as it was written
    struct {
      union {
        Json *items;
        JsonMember *members; // in the order of the text
      };
      uint32_t count;
      uint32_t capacity;
    };
  };
};

struct JsonMember {
  Text key;
  Json value;
};

// Building. Strings and keys are borrowed, not copied.
Json json_boolean(bool value);
Json json_integer(Arena *arena, int64_t value);
Json json_real(Arena *arena, double value); // six significant digits; null unless finite
Json json_text(Text text);
Json json_string(const char *string); // null for NULL
Json json_array(void);
Json json_object(void);
void json_push(Arena *arena, Json *array, Json item);
// Appends a member whose key the object does not have yet.
void json_add(Arena *arena, Json *object, Text key, Json value);
// Appends the member, or replaces its value.
void json_set(Arena *arena, Json *object, const char *key, Json value);

// Looking. Each takes NULL or a value of another kind, and then answers NULL, false or empty.
const Json *json_find(const Json *object, Text key);
const Json *json_get(const Json *object, const char *key);
const Json *json_at(const Json *array, size_t index);
size_t json_length(const Json *array);
Text json_as_text(const Json *string); // NULL data unless it is a string
bool json_as_integer(const Json *number, int64_t *value);
bool json_as_real(const Json *number, double *value);

static inline bool json_is(const Json *value, JsonKind kind) {
  return value && value->kind == kind;
}

static inline bool json_is_true(const Json *value) {
  return json_is(value, JSON_BOOLEAN) && value->boolean;
}

// Reads exactly one value. The tree does not borrow from `text`, and its strings end with a NUL.
// Duplicate keys, and input past the limits of size and nesting, are errors. NULL on an error.
const Json *json_read(Arena *arena, Text text, Diagnostics *diagnostics);
// The same, for text that holds a document of that size in another encoding: the limit is 4 GiB.
const Json *json_read_unbounded(Arena *arena, Text text, Diagnostics *diagnostics);

// On one line, with no newline at the end. Invalid UTF-8 is written as U+FFFD.
void json_write(Buffer *out, const Json *value);
void json_write_indented(Buffer *out, const Json *value);
void json_write_string(Buffer *out, Text text);
