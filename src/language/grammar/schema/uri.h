// URI references (RFC 3986), by uriparser. Characters that a URI cannot hold are escaped first.
#pragma once

#include "support/base/text.h"

// Each of these two gives NULL if there is no such URI.
const char *uri_resolve(Arena *arena, const char *base, Text reference);
// The relative path that leads from `base` to `uri`, unescaped.
const char *uri_path_from(Arena *arena, const char *base, const char *uri);
Text uri_unescape(Arena *arena, Text text);
// Whether the text is a reference, as it stands. An IRI may hold any character past ASCII.
bool uri_is_valid(Arena *arena, Text text, bool needs_scheme, bool is_iri);
