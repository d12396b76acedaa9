// Builds a transition network by Thompson's construction. Small rules without recursion are written
// out in place, so the regular part of a grammar runs as a plain automaton.
#include "language/grammar/text/network.h"

#include "language/grammar/unicode.h"

enum {
  MOST_STATES = 1 << 21,
  LARGEST_INLINED = 400
};

// What is known of a rule.
typedef struct {
  const CharacterSet *set; // if it matches exactly one character
  uint64_t size;           // when written out in place
  uint32_t stratum;        // how deeply exceptions nest inside one another's second parts
} RuleFacts;

typedef struct {
  const Rules *rules;
  Arena *arena;
  Network *network;
  RuleFacts *facts;
  const bool *is_small;
  Map exceptions; // the procedure of each
} Builder;

// The set, if the expression matches exactly one character.
static const CharacterSet *as_set(const Builder *builder, const Expression *expression) {
  if (expression->kind == EXPRESSION_RULE)
    return builder->facts[expression->rule->index].set;
  if (expression->kind != EXPRESSION_CHOICE && expression->kind != EXPRESSION_EXCEPT)
    return expression->set;
  VEC(const CharacterSet *) sets = {};
  VEC_EACH (part, expression->parts) {
    const CharacterSet *set = as_set(builder, *part);
    if (!set)
      return NULL;
    vec_push(builder->arena, &sets, set);
  }
  if (expression->kind == EXPRESSION_EXCEPT)
    return character_difference(builder->arena, sets.items[0], sets.items[1]);
  return character_union(builder->arena, sets.items, sets.count);
}

static bool learn_set(const Rule *rule, const bool *, void *context) {
  Builder *builder = context;
  return (builder->facts[rule->index].set = as_set(builder, rule->body)) != NULL;
}

// More than LARGEST_INLINED unless every rule that it uses is small.
static uint64_t size_of(const Builder *builder, const Expression *expression, const bool *small) {
  const uint64_t too_large = LARGEST_INLINED + 1;
  if (expression->kind == EXPRESSION_RULE)
    return small[expression->rule->index] ? builder->facts[expression->rule->index].size + 1
                                          : too_large;
  uint64_t size = 1;
  VEC_EACH (part, expression->parts)
    size += size_of(builder, *part, small);
  if (expression->kind == EXPRESSION_REPEAT)
    size *=
        MIN(expression->most == UNBOUNDED ? expression->least : expression->most - 1, too_large) +
        1;
  return MIN(size, too_large);
}

static bool learn_size(const Rule *rule, const bool *known, void *context) {
  Builder *builder = context;
  const uint64_t size = builder->facts[rule->index].size = size_of(builder, rule->body, known);
  return size <= LARGEST_INLINED && (rule->built_in || !builder->network->derives);
}

static bool can_finish(const Expression *expression, const bool *finishing_rules) {
  if (expression->kind == EXPRESSION_RULE)
    return finishing_rules[expression->rule->index];
  if (expression->kind == EXPRESSION_REPEAT && expression->least == 0)
    return true;
  if (expression->kind == EXPRESSION_EXCEPT)
    return can_finish(expression->parts.items[0], finishing_rules);
  const bool decisive = expression->kind == EXPRESSION_CHOICE;
  VEC_EACH (part, expression->parts)
    if (can_finish(*part, finishing_rules) == decisive)
      return decisive;
  return !decisive;
}

static bool rule_can_finish(const Rule *rule, const bool *known, void *) {
  return can_finish(rule->body, known);
}

static bool check_rules_finish(const Rules *rules) {
  static const char message[] = "rule %.*s matches nothing: it refers to itself without end";
  const bool *finishing = rules_settle(rules, rule_can_finish, NULL);
  for (size_t i = 0; i < rules->reachable.count && compile_ok(rules->compilation); i++) {
    const Rule *rule = rules->reachable.items[i];
    if (!finishing[i] && i == 0)
      compile_fail(rules->compilation, GRAMMAR_REFUSED, rule->place, message,
                   TEXT_ARGS(rule->name));
    else if (!finishing[i])
      compile_warn(rules->compilation, "endless-rule", rule->place, message, TEXT_ARGS(rule->name));
  }
  return compile_ok(rules->compilation);
}

static uint32_t stratum_of(const Builder *builder, const Expression *expression) {
  if (expression->kind == EXPRESSION_RULE)
    return builder->facts[expression->rule->index].stratum;
  uint32_t stratum = 0;
  for (size_t i = 0; i < expression->parts.count; i++) {
    const bool is_excluded = expression->kind == EXPRESSION_EXCEPT && i == 1;
    const uint32_t inner = stratum_of(builder, expression->parts.items[i]) + is_excluded;
    stratum = MAX(stratum, inner);
  }
  return stratum;
}

// Strata settle within one round for each rule, unless a rule excludes something that uses it.
static bool stratify(Builder *builder) {
  const Rules *rules = builder->rules;
  for (size_t round = 0; compile_spend(rules->compilation, rules->reachable.count); round++) {
    const Rule *raised = NULL;
    for (size_t i = rules->reachable.count; i-- > 0;) {
      const uint32_t stratum = stratum_of(builder, rules->reachable.items[i]->body);
      if (stratum > builder->facts[i].stratum && !raised)
        raised = rules->reachable.items[i];
      builder->facts[i].stratum = stratum;
    }
    if (!raised)
      return true;
    if (round > rules->reachable.count)
      return compile_fail(rules->compilation, GRAMMAR_REFUSED, raised->place,
                          "rule %.*s depends on an exception that excludes itself",
                          TEXT_ARGS(raised->name));
  }
  return false;
}

static bool is_full(const Builder *builder) {
  return builder->network->states.count > MOST_STATES;
}

static uint32_t add_state(Builder *builder, StateKind kind, uint32_t next, uint32_t other) {
  vec_push(builder->arena, &builder->network->states,
           (State){.kind = kind, .next = next, .other = other});
  return (uint32_t)builder->network->states.count - 1;
}

// Each emit function returns the state that matches its expression and then goes to `next`.
static uint32_t emit(Builder *builder, const Expression *expression, uint32_t next);

static uint32_t emit_set(Builder *builder, const CharacterSet *set, uint32_t next) {
  const uint32_t state = add_state(builder, STATE_CHARACTER, next, 0);
  builder->network->states.items[state].set = set;
  return state;
}

static uint32_t emit_repeat(Builder *builder, const Expression *repeat, uint32_t next) {
  const Expression *part = repeat->parts.items[0];
  uint32_t entry = next;
  uint64_t required = repeat->least;
  if (repeat->most == UNBOUNDED) {
    const uint32_t loop = add_state(builder, STATE_SPLIT, 0, next);
    const uint32_t body = emit(builder, part, loop);
    builder->network->states.items[loop].next = body;
    entry = required ? body : loop;
    required -= required > 0;
  } else {
    for (uint64_t i = repeat->least; i < repeat->most && !is_full(builder); i++)
      entry = add_state(builder, STATE_SPLIT, emit(builder, part, entry), next);
  }
  for (; required > 0 && !is_full(builder) && compile_spend(builder->rules->compilation, 1);
       required--)
    entry = emit(builder, part, entry);
  return entry;
}

// The set S of a loop S* or S+, or NULL.
static const CharacterSet *looped_set(const Builder *builder, const Expression *expression) {
  const bool loops = expression->kind == EXPRESSION_REPEAT && expression->most == UNBOUNDED;
  return loops ? as_set(builder, expression->parts.items[0]) : NULL;
}

// Recognises Char* - (Char* '?>' Char*), which would otherwise run on to the end of the text.
static bool veto_is_final(const Builder *builder, const Expression *except) {
  const Expression *excluded = except->parts.items[1];
  if (excluded->kind != EXPRESSION_SEQUENCE || excluded->parts.count == 0)
    return false;
  const CharacterSet *taken = looped_set(builder, except->parts.items[0]);
  const CharacterSet *tail = looped_set(builder, vec_last(&excluded->parts));
  return taken && tail && character_difference(builder->arena, taken, tail)->count == 0;
}

static uint32_t exception_procedure(Builder *builder, const Expression *except) {
  const MapValue *known = map_find(&builder->exceptions, KEY_OF(except));
  if (known)
    return (uint32_t)known->number;
  const uint32_t stratum = stratum_of(builder, except->parts.items[1]);
  const StateKind veto = veto_is_final(builder, except) ? STATE_VETO_ALL_LATER : STATE_VETO;
  const uint32_t kept = emit(builder, except->parts.items[0],
                             add_state(builder, STATE_RETURN_UNLESS_VETOED, 0, stratum));
  const uint32_t excluded = emit(builder, except->parts.items[1], add_state(builder, veto, 0, 0));
  const uint32_t procedure = (uint32_t)builder->network->procedures.count;
  vec_push(builder->arena, &builder->network->procedures,
           (Procedure){.entry = add_state(builder, STATE_SPLIT, kept, excluded)});
  map_insert(builder->arena, &builder->exceptions, KEY_OF(except), NULL)->number = procedure;
  return procedure;
}

static uint32_t emit(Builder *builder, const Expression *expression, uint32_t next) {
  const Expression *const *parts = expression->parts.items;
  size_t count = expression->parts.count;
  const bool may_fold = !builder->network->derives || expression->kind == EXPRESSION_EXCEPT;
  const CharacterSet *set = may_fold ? as_set(builder, expression) : expression->set;
  if (set)
    return emit_set(builder, set, next);
  switch (expression->kind) {
  case EXPRESSION_CHOICE: {
    uint32_t entry = emit(builder, parts[--count], next);
    while (count > 0)
      entry = add_state(builder, STATE_SPLIT, emit(builder, parts[--count], next), entry);
    return entry;
  }
  case EXPRESSION_REPEAT:
    return emit_repeat(builder, expression, next);
  case EXPRESSION_RULE:
    if (builder->is_small[expression->rule->index])
      return emit(builder, expression->rule->body, next);
    return add_state(builder, STATE_CALL, next, (uint32_t)expression->rule->index);
  case EXPRESSION_EXCEPT:
    return add_state(builder, STATE_CALL, next, exception_procedure(builder, expression));
  default:
    while (count > 0)
      next = emit(builder, parts[--count], next);
    return next;
  }
}

// Brings a state's lookahead up to date with those that it leads to. Returns whether it grew.
static bool look_ahead(const Network *network, State *state) {
  const State before = *state;
  const State *next = &network->states.items[state->next];
  if (state->kind == STATE_CHARACTER) {
    bits_unite(state->first, state->set->ascii, ASCII_WORDS);
    if (state->set->count && state->set->ranges[state->set->count - 1].last > LAST_ASCII)
      bits_add(state->first, LOOKAHEAD_BEYOND_ASCII);
  } else if (state->kind == STATE_SPLIT) {
    const State *other = &network->states.items[state->other];
    bits_unite(state->first, next->first, LOOKAHEAD_WORDS);
    bits_unite(state->first, other->first, LOOKAHEAD_WORDS);
    state->may_return = next->may_return || other->may_return;
  } else if (state->kind == STATE_CALL) {
    const State *called = &network->states.items[network->procedures.items[state->other].entry];
    bits_unite(state->first, called->first, LOOKAHEAD_WORDS);
    if (called->may_return)
      bits_unite(state->first, next->first, LOOKAHEAD_WORDS);
    state->may_return = called->may_return && next->may_return;
  } else {
    state->may_return = true;
  }
  return state->may_return != before.may_return ||
         memcmp(state->first, before.first, sizeof before.first) != 0;
}

static void emit_rules(Builder *builder) {
  const Rules *rules = builder->rules;
  Network *network = builder->network;
  VEC_EACH (rule, rules->reachable)
    vec_push(builder->arena, &network->procedures,
             (Procedure){.rule = (*rule)->built_in && (*rule)->index > 0 ? NULL : *rule});
  // Callees come first, so that lookahead settles in few rounds.
  for (size_t i = rules->reachable.count; i-- > 0 && !is_full(builder);) {
    if (i > 0 && builder->is_small[i])
      continue;
    const uint32_t entry =
        emit(builder, rules->reachable.items[i]->body, add_state(builder, STATE_RETURN, 0, 0));
    network->procedures.items[i].entry = entry;
  }
  network->entry = add_state(builder, STATE_CALL, add_state(builder, STATE_ACCEPT, 0, 0), 0);
}

const Network *network_build(const Rules *rules, bool derives) {
  Compilation *compilation = rules->compilation;
  Network *network = NEW(compilation->arena, Network);
  network->derives = derives;
  Builder builder = {.rules = rules, .arena = compilation->arena, .network = network};
  builder.facts = NEW_ARRAY(builder.arena, RuleFacts, rules->reachable.count);
  if (!check_rules_finish(rules) || !stratify(&builder))
    return NULL;
  rules_settle(rules, learn_set, &builder);
  builder.is_small = rules_settle(rules, learn_size, &builder);
  emit_rules(&builder);
  if (is_full(&builder))
    compile_fail(compilation, GRAMMAR_REFUSED, rules->reachable.items[0]->place,
                 "with its counted repetitions written out, the grammar passes the limit of %d "
                 "states",
                 MOST_STATES);
  for (bool grew = compile_ok(compilation);
       grew && compile_spend(compilation, network->states.count);) {
    grew = false;
    VEC_EACH (state, network->states)
      grew |= look_ahead(network, state);
  }
  return compile_ok(compilation) ? network : NULL;
}
