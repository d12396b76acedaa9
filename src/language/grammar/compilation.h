// What every kind of grammar has at hand while it is compiled.
#pragma once

#include "language/grammar/grammar.h"
#include "language/grammar/scanner.h"
#include "support/base/map.h"

// A byte of a source.
typedef struct {
  const GrammarSource *source;
  size_t offset;
} Place;

typedef struct Pattern Pattern;
typedef VEC(Pattern *) Patterns;

typedef struct {
  Arena *arena; // the grammar's own
  const GrammarOptions *options;
  Budget *budget;
  Diagnostics *diagnostics;
  GrammarFault fault; // of the first failure
  Patterns *patterns; // which the grammar must release
  Map pattern_by_source;
} Compilation;

bool compile_ok(const Compilation *compilation);
bool compile_spend(Compilation *compilation, uint64_t ticks);

// Each of these reports a failure, and returns false.
bool compile_fail(Compilation *compilation, GrammarFault fault, Place place, const char *format,
                  ...) PRINTF_LIKE(4, 5);
bool compile_expected(Compilation *compilation, Place place, const char *expected);
bool compile_lacks_start(Compilation *compilation, const char *start);

void compile_warn(Compilation *compilation, const char *code, Place place, const char *format, ...)
    PRINTF_LIKE(4, 5);
// A name without a definition: a failure if the start rule needs it, and otherwise a warning.
void compile_lacks_rule(Compilation *compilation, Text name, Place place, bool needed);
// Fails if something at this depth may hold nothing deeper.
bool compile_may_nest(Compilation *compilation, size_t depth, Place place);
// Fails unless the source is UTF-8.
bool compile_accept_source(Compilation *compilation, const GrammarSource *source);

// A cursor at the start of a source, past any byte order mark.
Scanner source_scanner(const GrammarSource *source);
