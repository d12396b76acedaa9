// What is wrong with an input, and where: the one type that every reader and checker reports in.
#pragma once

#include "support/base/buffer.h"
#include "support/base/vec.h"

typedef enum {
  SEVERITY_ERROR,
  SEVERITY_WARNING
} Severity;

// Bytes of the source. A diagnostic with NO_SPAN is about the input as a whole.
typedef struct {
  size_t offset;
  size_t size;
} Span;

#define NO_SPAN ((Span){SIZE_MAX, 0})

typedef struct {
  Severity severity;
  const char *code; // a static word such as "syntax"
  const char *message;
  const char *hint; // what to do about it, or NULL
  Span span;

  // Set by diagnostics_locate, or directly by a reporter that has no span.
  const char *file; // or NULL
  size_t line;      // from 1; 0 if unknown
  size_t column;    // from 1, in characters
  Text before;      // the part of the source line before the span
  Text after;       // the rest of that line
} Diagnostic;

// Start from `Diagnostics d = {.arena = arena}`.
typedef struct {
  Arena *arena;
  VEC(Diagnostic) list;
} Diagnostics;

// Each returns the new diagnostic, valid until the next is added, so that it can be given a hint.
Diagnostic *diagnose_error(Diagnostics *diagnostics, const char *code, Span span,
                           const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *diagnose_warning(Diagnostics *diagnostics, const char *code, Span span,
                             const char *format, ...) PRINTF_LIKE(4, 5);
Diagnostic *diagnose_va(Diagnostics *diagnostics, Severity severity, const char *code, Span span,
                        const char *format, va_list arguments) PRINTF_LIKE(5, 0);

// The first error, or NULL.
const Diagnostic *diagnostics_error(const Diagnostics *diagnostics);

// Gives a file, and from its span a line and a column, to each diagnostic that has no file yet,
// and sorts those by place. `source` starts on `first_line` of `file`; neither need outlive the
// call.
void diagnostics_locate(Diagnostics *diagnostics, const char *file, Text source, size_t first_line);

// Writes as a compiler does: place, severity, message, the source line, a caret and the hint.
void diagnostic_write(Buffer *out, const Diagnostic *diagnostic, bool colour);
const char *severity_name(Severity severity);
