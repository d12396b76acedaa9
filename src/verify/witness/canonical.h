// Canonical JSON, in Sugar's dialect: no white space, keys in the order of their bytes, and every
// control character as \u00xx. It is what records are hashed and signed as.
#pragma once

#include "support/json/json.h"

// Appends the canonical form, and returns NULL. A value that has none is never rounded; the result
// then says what it holds: a fraction, an integer beyond ±(2^53 − 1), a repeated key or bad UTF-8.
const char *canonical_write(Buffer *out, const Json *value);
// Whether both exist, and have the same canonical form.
bool canonical_equal(const Json *a, const Json *b);
