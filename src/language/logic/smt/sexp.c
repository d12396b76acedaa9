// Reading and writing S-expressions.
#include "language/logic/smt/sexp.h"

#include <ctype.h>

#include "support/base/limits.h"

typedef struct {
  Arena *arena;
  Text text;
  size_t at;
  Diagnostics *diagnostics;
} Reader;

static bool fail(Reader *reader, size_t offset, const char *problem) {
  diagnose_error(reader->diagnostics, "syntax", (Span){offset, 1}, "%s", problem);
  return false;
}

// The next byte that is no space or comment, or -1.
static int next_byte(Reader *reader) {
  for (bool in_comment = false; reader->at < reader->text.size; reader->at++) {
    const unsigned char byte = (unsigned char)reader->text.data[reader->at];
    in_comment = byte == ';' || (in_comment && byte != '\n' && byte != '\r');
    if (!in_comment && !isspace(byte))
      return byte;
  }
  return -1;
}

static bool read_quoted(Reader *reader, char quote, Sexp *sexp) {
  const size_t start = reader->at;
  do {
    const Text rest = text_from(reader->text, reader->at + 1);
    const char *end = memchr(rest.data, quote, rest.size);
    if (!end)
      return fail(reader, start, "this is never closed");
    reader->at = (size_t)(end + 1 - reader->text.data);
  } while (quote == '"' && text_starts_with(text_from(reader->text, reader->at), "\""));
  sexp->kind = quote == '"' ? SEXP_STRING : SEXP_QUOTED;
  sexp->text = text_slice(reader->text, start + 1, reader->at - 1);
  // Solvers differ on these, so they could see another script than we do.
  const bool is_unclear = memchr(sexp->text.data, '\0', sexp->text.size) ||
                          (quote == '|' && text_contains(sexp->text, "\\"));
  return !is_unclear || fail(reader, start, "this holds a character that SMT-LIB forbids there");
}

static bool read_word(Reader *reader, Sexp *sexp) {
  const size_t start = reader->at;
  for (char byte; reader->at < reader->text.size && (byte = reader->text.data[reader->at]) &&
                  (isalnum((unsigned char)byte) || strchr("~!@$%^&*_-+=<>.?/:#", byte));)
    reader->at++;
  sexp->text = text_slice(reader->text, start, reader->at);
  return sexp->text.size ||
         fail(reader, start, "no token starts with this character; put a name between bars");
}

static bool read_parts(Reader *reader, Sexp *list, size_t depth) {
  if (depth > LIMIT_NESTING) {
    diagnose_error(reader->diagnostics, "limit", list->span, "nested deeper than the limit of %d",
                   LIMIT_NESTING);
    return false;
  }
  for (int byte; (byte = next_byte(reader)) != (depth ? ')' : -1);) {
    Sexp part = {byte == '(' ? SEXP_LIST : SEXP_WORD, .span = {reader->at, 1}};
    if (byte < 0 || byte == ')')
      return fail(reader, byte < 0 ? list->span.offset : reader->at, "this bracket has no partner");
    reader->at += byte == '(';
    if (!(byte == '('                  ? read_parts(reader, &part, depth + 1)
          : byte == '"' || byte == '|' ? read_quoted(reader, (char)byte, &part)
                                       : read_word(reader, &part)))
      return false;
    part.span.size = reader->at - part.span.offset;
    vec_push(reader->arena, &list->parts, part);
  }
  reader->at++;
  return true;
}

const Sexp *sexp_read(Arena *arena, Text text, Diagnostics *diagnostics) {
  Sexp *all = NEW(arena, Sexp);
  all->kind = SEXP_LIST;
  return read_parts(&(Reader){arena, text, 0, diagnostics}, all, 0) ? all : NULL;
}

void sexp_write(Buffer *out, const Sexp *sexp) {
  static const char *const openers[] = {"", "|", "\"", "("}, *const closers[] = {"", "|", "\"",
                                                                                 ")"};
  buffer_add_string(out, openers[sexp->kind]);
  buffer_add(out, sexp->text);
  VEC_EACH (part, sexp->parts) {
    buffer_add_string(out, part > sexp->parts.items ? " " : "");
    sexp_write(out, part);
  }
  buffer_add_string(out, closers[sexp->kind]);
}

const Sexp *sexp_at(const Sexp *list, size_t index) {
  return list && index < list->parts.count ? &list->parts.items[index] : NULL;
}

bool sexp_is(const Sexp *sexp, const char *word) {
  return sexp && sexp->kind == SEXP_WORD && text_is(sexp->text, word);
}

bool sexp_starts(const Sexp *list, const char *word) {
  return sexp_is(sexp_at(list, 0), word);
}
