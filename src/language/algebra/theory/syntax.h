// One operator-precedence parser for both dialects. Private to this folder.
#pragma once

#include "language/algebra/theory/theory_file.h"
#include "support/base/map.h"

// A term, a formula or a command. A list has the name "[", and a quantifier "all" or "exists".
typedef struct Syntax Syntax;
struct Syntax {
  Text name;
  bool is_quoted;
  size_t offset;
  uint32_t height;
  VEC(const Syntax *) parts;
};

typedef enum {
  FIXITY_INFIX,
  FIXITY_LEFT,
  FIXITY_RIGHT,
  FIXITY_PREFIX,
  FIXITY_POSTFIX,
  FIXITY_ORDINARY,
} Fixity;

typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  TheoryDialect dialect;
  Text text;
  size_t at;
  Map before, after; // operators that come before an operand, and after one
  size_t depth;
  bool has_failed;
} SyntaxReader;

void syntax_start(SyntaxReader *reader);
// A lower precedence binds more tightly.
void syntax_declare(SyntaxReader *reader, Text name, Fixity fixity, int precedence);
// The next sentence, without its full stop. NULL at the end, or after an error.
const Syntax *syntax_next(SyntaxReader *reader);
// Returns false.
bool syntax_fail(SyntaxReader *reader, const char *code, size_t offset, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline bool syntax_is(const Syntax *syntax, const char *name, size_t count) {
  return syntax->parts.count == count && !syntax->is_quoted && text_is(syntax->name, name);
}
