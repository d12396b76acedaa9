// The rules of a text grammar, as the readers of PEG, ABNF and EBNF all build them.
#pragma once

#include "language/grammar/compilation.h"
#include "language/grammar/text/character_set.h"

#define UNBOUNDED UINT64_MAX

typedef enum {
  EXPRESSION_SET,      // one character of `set`
  EXPRESSION_SEQUENCE, // all the parts; with none, the empty string
  EXPRESSION_CHOICE,   // one of the parts; the first that matches, in a PEG
  EXPRESSION_REPEAT,   // the one part, `least` to `most` times
  EXPRESSION_RULE,
  EXPRESSION_EXCEPT, // EBNF: what the first part matches and the second does not
  EXPRESSION_AHEAD,  // PEG: &part
  EXPRESSION_NOT,    // PEG: !part
  EXPRESSION_PROSE,  // ABNF: <words>, which no program can match
} ExpressionKind;

typedef struct Rule Rule;
typedef struct Expression Expression;
typedef VEC(const Expression *) Expressions;

struct Expression {
  ExpressionKind kind;
  Place place;
  const CharacterSet *set;
  Expressions parts;
  uint64_t least, most;
  Rule *rule;
};

struct Rule {
  Text name;
  Place place;            // of its definition or, until it has one, its first use
  const Expression *body; // NULL until defined
  bool built_in;          // a core rule of ABNF, which parse trees leave out
  bool reachable;
  size_t index; // among the reachable rules
};

typedef struct {
  Compilation *compilation;
  bool ignores_case; // in the names of rules
  Map by_name;
  VEC(Rule *) all;
  Rule *first;           // the first rule defined
  VEC(Rule *) reachable; // after rules_link: the start rule, then callers before callees
} Rules;

// The rule of that name, made without a body on first mention.
Rule *rules_mention(Rules *rules, Text name, Place place);

// Gives a rule its body. Fails if it has one.
bool rules_define(Rules *rules, Text name, Place place, const Expression *body);

// Finds the rules that `start` (NULL for the first rule) reaches. Fails if one of them is undefined
// or is prose; an undefined rule elsewhere is only a warning.
bool rules_link(Rules *rules, const char *start);

// Finds the least fixed point of a property of rules. `holds` judges one rule, given the rules that
// are `known` (by index) to have the property so far, and may record what it learns in `context`.
typedef bool RuleProperty(const Rule *rule, const bool *known, void *context);
const bool *rules_settle(const Rules *rules, RuleProperty *holds, void *context);

// Constructors. A sequence or choice of one part is that part, and a choice of sets is a set.
Expression *expression_new(Rules *rules, ExpressionKind kind, Place place);
const Expression *expression_set(Rules *rules, const CharacterSet *set, Place place);
const Expression *expression_character(Rules *rules, uint32_t character, Place place);
const Expression *expression_rule(Rules *rules, Text name, Place place);
const Expression *expression_of(Rules *rules, ExpressionKind kind, Expressions parts, Place place);
const Expression *expression_repeat(Rules *rules, const Expression *part, uint64_t least,
                                    uint64_t most);
Expression *expression_around(Rules *rules, ExpressionKind kind, const Expression *part);
