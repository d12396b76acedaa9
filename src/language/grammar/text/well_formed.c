// Ford's test that a parsing expression grammar ends on every text.
#include "language/grammar/text/packrat.h"

// Whether the expression may succeed without taking a character.
static bool may_be_empty(const Expression *expression, const bool *empty_rules) {
  switch (expression->kind) {
  case EXPRESSION_SET:
    return false;
  case EXPRESSION_RULE:
    return empty_rules[expression->rule->index];
  case EXPRESSION_REPEAT:
    return expression->least == 0 || may_be_empty(expression->parts.items[0], empty_rules);
  case EXPRESSION_SEQUENCE:
  case EXPRESSION_CHOICE: {
    const bool decisive = expression->kind == EXPRESSION_CHOICE;
    VEC_EACH (part, expression->parts)
      if (may_be_empty(*part, empty_rules) == decisive)
        return decisive;
    return !decisive;
  }
  default:
    return true;
  }
}

static bool rule_may_be_empty(const Rule *rule, const bool *known, void *) {
  return may_be_empty(rule->body, known);
}

// A rule, not known to be grounded, that the expression may call before it takes a character.
static const Rule *ungrounded_call(const Expression *expression, const bool *grounded,
                                   const bool *empty_rules) {
  if (expression->kind == EXPRESSION_RULE)
    return grounded[expression->rule->index] ? NULL : expression->rule;
  VEC_EACH (part, expression->parts) {
    const Rule *called = ungrounded_call(*part, grounded, empty_rules);
    if (called)
      return called;
    if (expression->kind == EXPRESSION_SEQUENCE && !may_be_empty(*part, empty_rules))
      break;
  }
  return NULL;
}

static bool rule_is_grounded(const Rule *rule, const bool *known, void *empty_rules) {
  return !ungrounded_call(rule->body, known, empty_rules);
}

static bool check_loops(Compilation *compilation, const Expression *expression,
                        const bool *empty_rules) {
  if (expression->kind == EXPRESSION_REPEAT && expression->most == UNBOUNDED &&
      may_be_empty(expression->parts.items[0], empty_rules))
    return compile_fail(compilation, GRAMMAR_REFUSED, expression->place,
                        "this loop would never end, because what it repeats can be empty");
  VEC_EACH (part, expression->parts)
    if (!check_loops(compilation, *part, empty_rules))
      return false;
  return true;
}

bool packrat_check(const Rules *rules) {
  Compilation *compilation = rules->compilation;
  const bool *empty_rules = rules_settle(rules, rule_may_be_empty, NULL);
  const bool *grounded = rules_settle(rules, rule_is_grounded, (void *)empty_rules);
  for (size_t i = 0; i < rules->reachable.count && compile_ok(compilation); i++) {
    const Rule *rule = rules->reachable.items[i];
    if (grounded[i]) {
      check_loops(compilation, rule->body, empty_rules);
      continue;
    }
    // Enough calls from an ungrounded rule end up on the cycle that is to blame.
    for (size_t step = 0; step < rules->reachable.count; step++)
      rule = ungrounded_call(rule->body, grounded, empty_rules);
    compile_fail(compilation, GRAMMAR_REFUSED, rule->place,
                 "rule %.*s is left-recursive, which a PEG cannot be; ABNF and EBNF can",
                 TEXT_ARGS(rule->name));
  }
  return compile_ok(compilation);
}
