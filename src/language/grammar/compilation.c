// Reports what is wrong with a grammar.
#include "language/grammar/compilation.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"

// Finding a line takes a pass over the source, so a grammar that is all mistakes gets only these.
enum {
  MOST_DIAGNOSTICS = 100
};

bool compile_ok(const Compilation *compilation) {
  return compilation->fault == GRAMMAR_OK && compilation->budget->state == BUDGET_LEFT;
}

bool compile_spend(Compilation *compilation, uint64_t ticks) {
  return budget_spend(compilation->budget, ticks);
}

static void locate(Compilation *compilation, const GrammarSource *source) {
  diagnostics_locate(compilation->diagnostics, source->name, source->text, 1);
}

bool compile_fail(Compilation *compilation, GrammarFault fault, Place place, const char *format,
                  ...) {
  const bool is_first = compilation->fault == GRAMMAR_OK;
  if (is_first)
    compilation->fault = fault;
  if (!is_first && compilation->diagnostics->list.count >= MOST_DIAGNOSTICS)
    return false;
  va_list arguments;
  va_start(arguments, format);
  diagnose_va(compilation->diagnostics, SEVERITY_ERROR, grammar_fault_code(fault),
              (Span){place.offset, 1}, format, arguments);
  va_end(arguments);
  locate(compilation, place.source);
  return false;
}

void compile_warn(Compilation *compilation, const char *code, Place place, const char *format,
                  ...) {
  if (compilation->diagnostics->list.count >= MOST_DIAGNOSTICS)
    return;
  va_list arguments;
  va_start(arguments, format);
  diagnose_va(compilation->diagnostics, SEVERITY_WARNING, code, (Span){place.offset, 1}, format,
              arguments);
  va_end(arguments);
  locate(compilation, place.source);
}

bool compile_expected(Compilation *compilation, Place place, const char *expected) {
  return compile_fail(compilation, GRAMMAR_REFUSED, place, "expected %s", expected);
}

bool compile_lacks_start(Compilation *compilation, const char *start) {
  const Place whole = {compilation->options->sources, NO_SPAN.offset};
  if (!start)
    return compile_fail(compilation, GRAMMAR_REFUSED, whole, "the grammar has no rules");
  return compile_fail(compilation, GRAMMAR_MISSING, whole,
                      "the grammar has no rule %s to start from", start);
}

void compile_lacks_rule(Compilation *compilation, Text name, Place place, bool needed) {
  if (needed)
    compile_fail(compilation, GRAMMAR_MISSING, place, "%.*s is not defined", TEXT_ARGS(name));
  else
    compile_warn(compilation, "undefined-rule", place,
                 "%.*s is not defined, though the start rule does not need it", TEXT_ARGS(name));
}

bool compile_may_nest(Compilation *compilation, size_t depth, Place place) {
  return depth < LIMIT_NESTING || compile_fail(compilation, GRAMMAR_REFUSED, place,
                                               "nested deeper than the limit of %d", LIMIT_NESTING);
}

bool compile_accept_source(Compilation *compilation, const GrammarSource *source) {
  Text text = source->text;
  if (utf8_accept(&text, compilation->diagnostics))
    return true;
  diagnostics_locate(compilation->diagnostics, source->name, text, 1);
  compilation->fault = GRAMMAR_REFUSED;
  return false;
}

Scanner source_scanner(const GrammarSource *source) {
  Scanner scanner = scanner_over(source->text);
  scan_literal(&scanner, BYTE_ORDER_MARK);
  return scanner;
}
