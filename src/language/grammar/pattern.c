// Compiles and runs patterns with PCRE2.
#include "language/grammar/pattern.h"

#include "support/base/limits.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
  // A match gets a few steps for each byte. One that needs more is charged for those and is run
  // again with more, so that fuel follows its work without a count from PCRE2.
  STEPS_PER_BYTE = 8,
  FIRST_STEPS = 1024,
  RETRY_FACTOR = 8,
  MOST_EXTRA_STEPS = 10000000,
  BYTES_PER_TICK = 8,
  TICKS_TO_START = 4,
  TICKS_TO_COMPILE = 10000,
  WATCHED_BYTES = 1024, // over a longer subject, the clock is watched too
  MESSAGE_BYTES = 128,
};

#define MOST_STACK_BYTES (256 * MEBIBYTE)

struct Pattern {
  Text source;
  pcre2_code *code;
  bool is_machine_code; // not where the system forbids generating it
};

struct PatternScratch {
  pcre2_match_data *data;
  pcre2_match_context *context;
};

// NULL with a `*problem` for a pattern that does not compile.
static pcre2_code *build(Arena *arena, Text source, PatternSyntax syntax, const char **problem) {
  Buffer translation = {.arena = arena};
  *problem = pattern_translate(source, syntax, &translation);
  if (*problem)
    return NULL;
  const Text text = buffer_text(&translation);
  pcre2_compile_context *context = pcre2_compile_context_create(NULL);
  pcre2_set_compile_extra_options(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
  int error = 0;
  size_t offset = 0;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)text.data, text.size,
                                   PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALLOW_EMPTY_CLASS |
                                       PCRE2_MATCH_UNSET_BACKREF,
                                   &error, &offset, context);
  pcre2_compile_context_free(context);
  if (!code) {
    char *message = NEW_ARRAY(arena, char, MESSAGE_BYTES);
    pcre2_get_error_message(error, (PCRE2_UCHAR *)message, MESSAGE_BYTES);
    *problem = message;
  }
  return code;
}

const Pattern *pattern_compile(Compilation *compilation, Text source, PatternSyntax syntax,
                               Place place) {
  Arena *arena = compilation->arena;
  Buffer key = {.arena = arena};
  buffer_add_byte(&key, (char)syntax);
  buffer_add(&key, source);
  MapValue *known = map_insert(arena, &compilation->pattern_by_source, buffer_text(&key), NULL);
  if (known->pointer || !compile_spend(compilation, TICKS_TO_COMPILE))
    return known->pointer;
  const char *problem = NULL;
  pcre2_code *code = build(arena, source, syntax, &problem);
  if (!code) {
    compile_fail(compilation, GRAMMAR_REFUSED, place, "the pattern %s cannot be used: %s",
                 text_in_brief(arena, source), problem);
    return NULL;
  }
  Pattern *pattern = known->pointer = NEW(arena, Pattern);
  *pattern = (Pattern){source, code, pcre2_jit_compile(code, PCRE2_JIT_COMPLETE) == 0};
  vec_push(arena, compilation->patterns, pattern);
  return pattern;
}

void pattern_release(Pattern *pattern) {
  pcre2_code_free(pattern->code);
}

Text pattern_source(const Pattern *pattern) {
  return pattern->source;
}

bool pattern_is_valid(Arena *arena, Text source, PatternSyntax syntax) {
  const char *problem = NULL;
  pcre2_code_free(build(arena, source, syntax, &problem));
  return problem == NULL;
}

static void *take_from_arena(size_t size, void *arena) {
  return arena_reserve(arena, size);
}

static void leave_to_arena(void *, void *) {
}

static PatternScratch *scratch_of(Matching *matching) {
  if (!matching->patterns) {
    pcre2_general_context *memory =
        pcre2_general_context_create(take_from_arena, leave_to_arena, matching->arena);
    matching->patterns = arena_reserve(matching->arena, sizeof(PatternScratch));
    *matching->patterns =
        (PatternScratch){pcre2_match_data_create(1, memory), pcre2_match_context_create(memory)};
  }
  return matching->patterns;
}

static int watch_clock(pcre2_callout_block *, void *budget) {
  return budget_look(budget) ? 0 : PCRE2_ERROR_CALLOUT;
}

static int run_once(const Pattern *pattern, const PatternScratch *scratch, Text subject) {
  const PCRE2_SPTR bytes = (PCRE2_SPTR)(subject.data ? subject.data : "");
  if (!pattern->is_machine_code)
    return pcre2_match(pattern->code, bytes, subject.size, 0, PCRE2_NO_UTF_CHECK, scratch->data,
                       scratch->context);
  int result =
      pcre2_jit_match(pattern->code, bytes, subject.size, 0, 0, scratch->data, scratch->context);
  if (result == PCRE2_ERROR_JIT_STACKLIMIT) {
    pcre2_jit_stack *stack = pcre2_jit_stack_create(MEBIBYTE, MOST_STACK_BYTES, NULL);
    pcre2_jit_stack_assign(scratch->context, NULL, stack);
    result =
        pcre2_jit_match(pattern->code, bytes, subject.size, 0, 0, scratch->data, scratch->context);
    pcre2_jit_stack_assign(scratch->context, NULL, NULL);
    pcre2_jit_stack_free(stack);
  }
  return result;
}

bool pattern_matches(const Pattern *pattern, Matching *matching, Text subject) {
  const PatternScratch *scratch = scratch_of(matching);
  pcre2_set_callout(scratch->context, subject.size > WATCHED_BYTES ? watch_clock : NULL,
                    matching->budget);
  const uint64_t first_steps = FIRST_STEPS + STEPS_PER_BYTE * (uint64_t)subject.size;
  const uint64_t most_steps = first_steps + MOST_EXTRA_STEPS;
  uint64_t charge = TICKS_TO_START + subject.size / BYTES_PER_TICK;
  for (uint64_t steps = first_steps; matching_spend(matching, charge);
       steps = MIN(steps * RETRY_FACTOR, most_steps)) {
    pcre2_set_match_limit(scratch->context, (uint32_t)steps);
    const int result = run_once(pattern, scratch, subject);
    if (result >= 0 || result == PCRE2_ERROR_NOMATCH || result == PCRE2_ERROR_CALLOUT)
      return result >= 0;
    if (result != PCRE2_ERROR_MATCHLIMIT || steps == most_steps)
      return matching_halt(matching, GRAMMAR_OUT_OF_FUEL,
                           "the pattern %s backtracks without end on a string of %zu bytes",
                           text_in_brief(matching->arena, pattern->source), subject.size);
    charge = steps;
  }
  return false;
}
