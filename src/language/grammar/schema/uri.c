// The calls to uriparser.
#include "language/grammar/schema/uri.h"

#include <uriparser/Uri.h>

#include "language/grammar/unicode.h"
#include "support/base/buffer.h"

// Escapes what is past ASCII, and the bytes of `also`.
static bool parse(Arena *arena, Text text, const char *also, UriUriA *uri) {
  Buffer escaped = {.arena = arena};
  for (size_t i = 0; i < text.size; i++) {
    const unsigned char byte = (unsigned char)text.data[i];
    if (also && (byte > LAST_ASCII || (byte && strchr(also, byte))))
      buffer_printf(&escaped, "%%%02X", byte);
    else
      buffer_add_byte(&escaped, (char)byte);
  }
  text = buffer_text(&escaped);
  return uriParseSingleUriExA(uri, text.data, text.data + text.size, NULL) == URI_SUCCESS;
}

typedef int Combine(UriUriA *result, const UriUriA *uri, const UriUriA *base);

static const char *combined(Arena *arena, const char *base, Text text, Combine *combine) {
  UriUriA parsed_base = {}, parsed = {}, result = {};
  char *written = NULL;
  int size;
  if (parse(arena, text_of(base), "", &parsed_base) && parse(arena, text, " \"<>^`{|}", &parsed) &&
      combine(&result, &parsed, &parsed_base) == URI_SUCCESS &&
      uriToStringCharsRequiredA(&result, &size) == URI_SUCCESS) {
    written = NEW_ARRAY(arena, char, (size_t)size + 1);
    uriToStringA(written, &result, size + 1, NULL);
  }
  uriFreeUriMembersA(&result);
  uriFreeUriMembersA(&parsed);
  uriFreeUriMembersA(&parsed_base);
  return written;
}

const char *uri_resolve(Arena *arena, const char *base, Text reference) {
  return combined(arena, base, reference, uriAddBaseUriA);
}

static int remove_base(UriUriA *result, const UriUriA *uri, const UriUriA *base) {
  const int status = uriRemoveBaseUriA(result, uri, base, URI_FALSE);
  const bool is_path = !result->scheme.first && !result->hostText.first && !result->absolutePath;
  return is_path ? status : URI_ERROR_SYNTAX;
}

const char *uri_path_from(Arena *arena, const char *base, const char *uri) {
  const char *path = combined(arena, base, text_of(uri), remove_base);
  return path ? uri_unescape(arena, text_of(path)).data : NULL;
}

Text uri_unescape(Arena *arena, Text text) {
  char *copy = (char *)text_copy(arena, text).data;
  return (Text){copy, (size_t)(uriUnescapeInPlaceA(copy) - copy)};
}

bool uri_is_valid(Arena *arena, Text text, bool needs_scheme, bool is_iri) {
  UriUriA uri = {};
  const bool is_valid =
      parse(arena, text, is_iri ? "" : NULL, &uri) && (uri.scheme.first || !needs_scheme);
  uriFreeUriMembersA(&uri);
  return is_valid;
}
