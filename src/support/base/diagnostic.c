// Collecting diagnostics, finding their lines, and writing them for a person.
#include "support/base/diagnostic.h"

#include "support/base/utf8.h"

enum {
  EXCERPT_BYTES = 120
}; // shown on each side of the place

Diagnostic *diagnose_va(Diagnostics *diagnostics, Severity severity, const char *code, Span span,
                        const char *format, va_list arguments) {
  const char *message = text_vformat(diagnostics->arena, format, arguments).data;
  vec_push(diagnostics->arena, &diagnostics->list,
           (Diagnostic){.severity = severity, .code = code, .message = message, .span = span});
  return &vec_last(&diagnostics->list);
}

Diagnostic *diagnose_error(Diagnostics *diagnostics, const char *code, Span span,
                           const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *added = diagnose_va(diagnostics, SEVERITY_ERROR, code, span, format, arguments);
  va_end(arguments);
  return added;
}

Diagnostic *diagnose_warning(Diagnostics *diagnostics, const char *code, Span span,
                             const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *added = diagnose_va(diagnostics, SEVERITY_WARNING, code, span, format, arguments);
  va_end(arguments);
  return added;
}

const Diagnostic *diagnostics_error(const Diagnostics *diagnostics) {
  VEC_EACH (diagnostic, diagnostics->list)
    if (diagnostic->severity == SEVERITY_ERROR)
      return diagnostic;
  return NULL;
}

static int by_place(const void *left, const void *right) {
  const Diagnostic *a = left, *b = right;
  if (a->span.offset != b->span.offset)
    return a->span.offset < b->span.offset ? -1 : 1;
  return (a->line > b->line) - (a->line < b->line);
}

typedef struct {
  size_t offset;
  size_t line;
  size_t line_start;
  size_t column;
} Cursor;

static void advance(Cursor *cursor, Text source, size_t offset) {
  for (; cursor->offset < MIN(offset, source.size); cursor->offset++) {
    const char byte = source.data[cursor->offset];
    if (byte == '\n')
      *cursor = (Cursor){cursor->offset, cursor->line + 1, cursor->offset + 1, 1};
    else
      cursor->column += !utf8_continues(byte);
  }
}

static void take_excerpt(Arena *arena, Diagnostic *diagnostic, Text source, const Cursor *cursor) {
  size_t start = MAX(cursor->line_start, cursor->offset - MIN(cursor->offset, EXCERPT_BYTES));
  while (start < cursor->offset && utf8_continues(source.data[start]))
    start++;
  Text after = text_slice(source, cursor->offset, cursor->offset + EXCERPT_BYTES);
  after.size = utf8_valid_prefix(text_slice(after, 0, text_find(after, "\n")));
  after.size -= text_ends_with(after, "\r");
  diagnostic->before = text_copy(arena, text_slice(source, start, cursor->offset));
  diagnostic->after = text_copy(arena, after);
}

void diagnostics_locate(Diagnostics *diagnostics, const char *file, Text source,
                        size_t first_line) {
  size_t first = diagnostics->list.count;
  while (first > 0 && !diagnostics->list.items[first - 1].file)
    first--;
  if (first == diagnostics->list.count)
    return;
  Diagnostic *fresh = diagnostics->list.items + first;
  const size_t count = diagnostics->list.count - first;
  qsort(fresh, count, sizeof *fresh, by_place);
  file = text_copy(diagnostics->arena, text_of(file)).data;
  Cursor cursor = {.line = first_line, .column = 1};
  for (size_t i = 0; i < count; i++) {
    fresh[i].file = file;
    if (fresh[i].span.offset == SIZE_MAX)
      continue;
    advance(&cursor, source, fresh[i].span.offset);
    fresh[i].line = cursor.line;
    fresh[i].column = cursor.column;
    take_excerpt(diagnostics->arena, &fresh[i], source, &cursor);
  }
}

const char *severity_name(Severity severity) {
  return severity == SEVERITY_ERROR ? "error" : "warning";
}

// Control characters from the input must not reach a terminal.
static void write_visibly(Buffer *out, Text text) {
  for (size_t i = 0; i < text.size; i++)
    buffer_add_byte(out, (unsigned char)text.data[i] < ' ' ? ' ' : text.data[i]);
}

static void write_excerpt(Buffer *out, const Diagnostic *diagnostic) {
  buffer_printf(out, "%5zu | ", diagnostic->line);
  write_visibly(out, diagnostic->before);
  write_visibly(out, diagnostic->after);
  buffer_add_string(out, "\n      | ");
  buffer_add_repeated(out, ' ', utf8_width(diagnostic->before));
  buffer_add_byte(out, '^');
  const size_t width = utf8_width(text_slice(diagnostic->after, 0, diagnostic->span.size));
  buffer_add_repeated(out, '~', MAX(width, 1) - 1);
  buffer_add_byte(out, '\n');
}

void diagnostic_write(Buffer *out, const Diagnostic *diagnostic, bool colour) {
  write_visibly(out, text_of(diagnostic->file && *diagnostic->file ? diagnostic->file : "lawbook"));
  if (diagnostic->line)
    buffer_printf(out, ":%zu:%zu", diagnostic->line, MAX(diagnostic->column, 1));
  const char *tint = diagnostic->severity == SEVERITY_ERROR ? "\033[1;31m" : "\033[1;33m";
  buffer_printf(out, ": %s%s%s: ", colour ? tint : "", severity_name(diagnostic->severity),
                colour ? "\033[0m" : "");
  write_visibly(out, text_of(diagnostic->message));
  buffer_printf(out, " [%s]\n", diagnostic->code);
  if (diagnostic->before.size + diagnostic->after.size)
    write_excerpt(out, diagnostic);
  if (diagnostic->hint) {
    buffer_add_string(out, "      = ");
    write_visibly(out, text_of(diagnostic->hint));
    buffer_add_byte(out, '\n');
  }
}
