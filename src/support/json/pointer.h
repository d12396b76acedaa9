// JSON Pointers (RFC 6901).
#pragma once

#include "support/json/json.h"

// The pointer from `root` to a value, which is known by its address. NULL if it is no part of it.
const char *json_pointer_to(Arena *arena, const Json *root, const Json *value);

// Takes the first step off `*pointer`, which must not be empty, and returns the part of `value`
// that it names, or NULL.
const Json *json_pointer_step(Arena *arena, const Json *value, Text *pointer);
// The same step as the key that it spells. NULL data if the pointer is malformed.
Text json_pointer_key(Arena *arena, Text *pointer);
