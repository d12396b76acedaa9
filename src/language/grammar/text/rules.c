// Builds the rules of a text grammar, and finds which of them the start rule needs.
#include "language/grammar/text/rules.h"

#include <ctype.h>

static Text key_of(const Rules *rules, Text name) {
  if (!rules->ignores_case) {
    return name;
  }
  char *lower = NEW_ARRAY(rules->compilation->arena, char, name.size);
  for (size_t i = 0; i < name.size; i++) {
    lower[i] = (char)tolower((unsigned char)name.data[i]);
  }
  return (Text){lower, name.size};
}

Rule *rules_mention(Rules *rules, Text name, Place place) {
  Arena *arena = rules->compilation->arena;
  MapValue *slot = map_insert(arena, &rules->by_name, key_of(rules, name), NULL);
  if (!slot->pointer) {
    slot->pointer = arena_copy(arena, &(Rule){.name = name, .place = place}, sizeof(Rule));
    vec_push(arena, &rules->all, slot->pointer);
  }
  return slot->pointer;
}

bool rules_define(Rules *rules, Text name, Place place, const Expression *body) {
  Rule *rule = rules_mention(rules, name, place);
  if (rule->body) {
    return compile_fail(rules->compilation, GRAMMAR_REFUSED, place, "rule %.*s is defined twice",
                        TEXT_ARGS(name));
  }
  *rule = (Rule){.name = name, .place = place, .body = body};
  if (!rules->first) {
    rules->first = rule;
  }
  return true;
}

static void reach_rule(Rules *rules, Rule *rule) {
  if (!rule->reachable) {
    rule->reachable = true;
    rule->index = rules->reachable.count;
    vec_push(rules->compilation->arena, &rules->reachable, rule);
  }
}

static void reach_from(Rules *rules, const Rule *owner, const Expression *expression) {
  if (expression->kind == EXPRESSION_RULE) {
    reach_rule(rules, expression->rule);
  } else if (expression->kind == EXPRESSION_PROSE) {
    compile_fail(rules->compilation, GRAMMAR_UNSUPPORTED, expression->place,
                 "rule %.*s is described in prose; write it out as ABNF", TEXT_ARGS(owner->name));
  }
  for (size_t i = 0; i < expression->parts.count; i++) {
    reach_from(rules, owner, expression->parts.items[i]);
  }
}

bool rules_link(Rules *rules, const char *start) {
  Compilation *compilation = rules->compilation;
  Rule *root = start ? rules_mention(rules, text_of(start), (Place){}) : rules->first;
  if (!root || !root->body) {
    return compile_lacks_start(compilation, start);
  }
  reach_rule(rules, root);
  for (size_t i = 0; i < rules->reachable.count; i++) {
    const Rule *rule = rules->reachable.items[i];
    if (rule->body) {
      reach_from(rules, rule, rule->body);
    }
  }
  for (size_t i = 0; i < rules->all.count; i++) {
    const Rule *rule = rules->all.items[i];
    if (!rule->body) {
      compile_lacks_rule(compilation, rule->name, rule->place, rule->reachable);
    }
  }
  return compile_ok(compilation);
}

const bool *rules_settle(const Rules *rules, RuleProperty *holds, void *context) {
  const size_t count = rules->reachable.count;
  bool *known = NEW_ARRAY(rules->compilation->arena, bool, count);
  for (bool learned = true; learned && compile_spend(rules->compilation, count);) {
    learned = false;
    for (size_t i = count; i-- > 0;) {
      if (!known[i] && holds(rules->reachable.items[i], known, context)) {
        known[i] = learned = true;
      }
    }
  }
  return known;
}

Expression *expression_new(Rules *rules, ExpressionKind kind, Place place) {
  Expression *expression = NEW(rules->compilation->arena, Expression);
  expression->kind = kind;
  expression->place = place;
  return expression;
}

const Expression *expression_set(Rules *rules, const CharacterSet *set, Place place) {
  Expression *expression = expression_new(rules, EXPRESSION_SET, place);
  expression->set = set;
  return expression;
}

const Expression *expression_character(Rules *rules, uint32_t character, Place place) {
  return expression_set(rules, character_range(rules->compilation->arena, character, character),
                        place);
}

const Expression *expression_rule(Rules *rules, Text name, Place place) {
  Expression *expression = expression_new(rules, EXPRESSION_RULE, place);
  expression->rule = rules_mention(rules, name, place);
  return expression;
}

// The union of parts that are all sets, or NULL.
static const CharacterSet *union_of(Arena *arena, Expressions parts) {
  VEC(const CharacterSet *) sets = {};
  for (size_t i = 0; i < parts.count; i++) {
    if (parts.items[i]->kind != EXPRESSION_SET) {
      return NULL;
    }
    vec_push(arena, &sets, parts.items[i]->set);
  }
  return character_union(arena, sets.items, sets.count);
}

const Expression *expression_of(Rules *rules, ExpressionKind kind, Expressions parts, Place place) {
  if (parts.count == 1) {
    return parts.items[0];
  }
  const CharacterSet *set =
      kind == EXPRESSION_CHOICE ? union_of(rules->compilation->arena, parts) : NULL;
  if (set) {
    return expression_set(rules, set, place);
  }
  Expression *expression = expression_new(rules, kind, place);
  expression->parts = parts;
  return expression;
}

Expression *expression_around(Rules *rules, ExpressionKind kind, const Expression *part) {
  Expression *expression = expression_new(rules, kind, part->place);
  vec_push(rules->compilation->arena, &expression->parts, part);
  return expression;
}

const Expression *expression_repeat(Rules *rules, const Expression *part, uint64_t least,
                                    uint64_t most) {
  if (most == 0) { // as in RFC 3986's 0<pchar>
    return expression_new(rules, EXPRESSION_SEQUENCE, part->place);
  }
  Expression *expression = expression_around(rules, EXPRESSION_REPEAT, part);
  expression->least = least;
  expression->most = most;
  return expression;
}
