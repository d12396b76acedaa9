// The limits that every reader and search shares. docs/limits.md lists them for users.
#pragma once

#include <stddef.h>

#define MEBIBYTE ((size_t)1 << 20)

#define LIMIT_DOCUMENT_BYTES (64 * MEBIBYTE)
#define LIMIT_REQUEST_BYTES (16 * MEBIBYTE)
#define LIMIT_SEARCH_BYTES (2048 * MEBIBYTE)
#define LIMIT_NESTING 1000
#define LIMIT_LAW_SYMBOLS 10000
