// The predicates on strings. Patterns are PCRE2's.
#include "language/logic/evaluator.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
  COMPILE_TICKS = 200,
  MATCH_HEAP_KIBIBYTES = 16 * 1024,
};

typedef struct {
  pcre2_code *code; // NULL if the pattern is malformed
  pcre2_match_data *match;
  pcre2_match_context *limits;
} Pattern;

// PCRE2's memory is the arena's, so nothing is freed here.
static void *allocate_in_arena(size_t size, void *arena) {
  return arena_allocate_aligned(arena, size, alignof(max_align_t));
}

static void leave_to_arena(void *, void *arena) {
  (void)arena;
}

// Called before each item of a pattern is tried, so that backtracking is paid for.
static int pay_for_item(pcre2_callout_block *, void *budget) {
  return budget_spend(budget, 1) ? 0 : PCRE2_ERROR_CALLOUT;
}

static const Pattern *compile(Evaluator *evaluator, Text source) {
  bool added;
  MapValue *slot = map_insert(evaluator->arena, &evaluator->patterns, source, &added);
  if (!added)
    return slot->constant;
  Pattern *pattern = NEW(evaluator->arena, Pattern);
  slot->constant = pattern;
  budget_spend(evaluator->budget, COMPILE_TICKS + source.size);
  pcre2_general_context *memory =
      pcre2_general_context_create(allocate_in_arena, leave_to_arena, evaluator->arena);
  int error;
  PCRE2_SIZE offset;
  pattern->code = pcre2_compile((PCRE2_SPTR)(source.data ? source.data : ""), source.size,
                                PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_AUTO_CALLOUT, &error,
                                &offset, pcre2_compile_context_create(memory));
  pattern->match = pcre2_match_data_create(1, memory);
  pattern->limits = pcre2_match_context_create(memory);
  pcre2_set_heap_limit(pattern->limits, MATCH_HEAP_KIBIBYTES);
  pcre2_set_callout(pattern->limits, pay_for_item, evaluator->budget);
  return pattern;
}

static bool matches(const Application *step, Text subject, Text source, Value *value) {
  const Pattern *pattern = compile(step->evaluator, source);
  if (!pattern->code)
    return evaluator_fail(step->evaluator, FAULT_UNSUPPORTED, step->expr,
                          "has a malformed pattern");
  int result = pcre2_match(pattern->code, (PCRE2_SPTR)(subject.data ? subject.data : ""),
                           subject.size, 0, 0, pattern->match, pattern->limits);
  *value = value_boolean(result >= 0);
  return result >= PCRE2_ERROR_NOMATCH ||
         evaluator_fail(step->evaluator, FAULT_OUT_OF_FUEL, step->expr, "ran out of fuel");
}

bool step_string(const Application *step, Value *value) {
  if (!step_expect(step, 0, VALUE_STRING) ||
      !evaluator_charge(step->evaluator, step->expr, value_weight(step->args[0])))
    return false;
  Text whole = step->args[0].text;
  Text part = step->args[1].text;
  if (step->expr->op == OP_MATCHES)
    return matches(step, whole, part, value);
  if (part.size == 0 || part.size > whole.size)
    *value = value_boolean(part.size == 0);
  else if (step->expr->op == OP_CONTAINS)
    *value = value_boolean(memmem(whole.data, whole.size, part.data, part.size) != NULL);
  else if (step->expr->op == OP_STARTS_WITH)
    *value = value_boolean(text_equal(text_slice(whole, 0, part.size), part));
  else
    *value = value_boolean(text_equal(text_from(whole, whole.size - part.size), part));
  return true;
}
