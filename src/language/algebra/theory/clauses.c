// Negation normal form, Skolem functions and conjunctive normal form, in one walk.
#include "language/algebra/theory/clauses.h"

#include <ctype.h>

#include "support/base/limits.h"

enum {
  MOST_CLAUSES = 10000,
  MOST_BYTES = 1 << 30
};

typedef struct Bound Bound;
struct Bound {
  Text name;
  const Term *value;
  const Bound *outer;
};

static Arena *arena_of(const Clausifier *clausifier) {
  return clausifier->source->arena;
}

static const Term *bound_value(const Bound *scope, const Syntax *name) {
  while (scope && !text_equal(scope->name, name->name))
    scope = scope->outer;
  return scope && !name->parts.count && !name->is_quoted ? scope->value : NULL;
}

static bool is_quantifier(const Syntax *syntax) {
  return syntax_is(syntax, "all", 2) || syntax_is(syntax, "exists", 2);
}

// A universal variable, or else a Skolem function of those that are in scope.
static const Bound *bind(Clausifier *clausifier, const Bound *scope, Text name, bool is_universal) {
  Arena *arena = arena_of(clausifier);
  VEC(const Term *) variables = {};
  const Term *value;
  if (is_universal) {
    value = term_variable(arena, clausifier->variable_count++);
  } else {
    for (const Bound *outer = scope; outer; outer = outer->outer)
      if (outer->value->is_variable)
        vec_push(arena, &variables, outer->value);
    // A name with ′ is refused in a file, so this one is new.
    const uint32_t symbol = (uint32_t)clausifier->signature.count;
    vec_push(arena, &clausifier->signature,
             (Symbol){text_format(arena, "%.*s′%u", TEXT_ARGS(name), symbol).data,
                      (uint32_t)variables.count});
    map_insert(arena, &clausifier->skolems, KEY_OF(symbol), NULL);
    value = term_apply(arena, symbol, (uint32_t)variables.count, variables.items);
  }
  return arena_copy(arena, &(Bound){name, value, scope}, sizeof(Bound));
}

static void bind_free(Clausifier *clausifier, const Syntax *syntax, const Bound *quantified,
                      const Bound **scope, bool is_universal) {
  const char first = syntax->name.size ? *syntax->name.data : 0;
  const bool varies = clausifier->capitals_vary ? isupper((unsigned char)first) || first == '_'
                                                : first >= 'u' && first <= 'z';
  if (varies && !syntax->parts.count && !syntax->is_quoted && !bound_value(quantified, syntax) &&
      !bound_value(*scope, syntax))
    *scope = bind(clausifier, *scope, syntax->name, is_universal);
  if (syntax_is(syntax, "#", 2))
    bind_free(clausifier, syntax->parts.items[0], quantified, scope, is_universal);
  else if (is_quantifier(syntax))
    bind_free(clausifier, syntax->parts.items[1],
              &(Bound){syntax->parts.items[0]->name, &(Term){}, quantified}, scope, is_universal);
  else
    VEC_EACH (part, syntax->parts)
      bind_free(clausifier, *part, quantified, scope, is_universal);
}

static const Term *term_from(Clausifier *clausifier, const Syntax *syntax, const Bound *scope) {
  Arena *arena = arena_of(clausifier);
  const Term *bound = bound_value(scope, syntax);
  if (bound)
    return bound;
  const bool is_tptp = clausifier->source->dialect == DIALECT_TPTP;
  if (syntax_is(syntax, "[", syntax->parts.count) || text_contains(syntax->name, "\n") ||
      text_contains(syntax->name, "′") || memchr(syntax->name.data, '\0', syntax->name.size) ||
      (is_tptp && (text_starts_with(syntax->name, "$") || text_starts_with(syntax->name, "\""))))
    syntax_fail(
        clausifier->source, "unsupported", syntax->offset,
        "lists, distinct objects and built-in functions such as %.*s are outside equational logic",
        TEXT_ARGS(syntax->name));
  const uint32_t arity = (uint32_t)syntax->parts.count;
  const Term **arguments = NEW_ARRAY(arena, const Term *, arity);
  for (uint32_t i = 0; i < arity; i++)
    arguments[i] = term_from(clausifier, syntax->parts.items[i], scope);
  const Text name = arity == 2 && text_is(syntax->name, "*")            ? TEXT(MAGMA_SYMBOL)
                    : arity == 2 && text_is(syntax->name, MAGMA_SYMBOL) ? TEXT("'◇'")
                                                                        : syntax->name;
  return term_apply(arena, signature_add(arena, &clausifier->signature, name, arity), arity,
                    arguments);
}

static TheoryClauses both(Clausifier *clausifier, TheoryClauses a, TheoryClauses b) {
  VEC_EACH (clause, b)
    vec_push(arena_of(clausifier), &a, *clause);
  return a;
}

TheoryClauses clauses_either(Clausifier *clausifier, TheoryClauses a, TheoryClauses b) {
  Arena *arena = arena_of(clausifier);
  TheoryClauses all = {};
  if (a.count * b.count > MOST_CLAUSES || arena->bytes > MOST_BYTES)
    syntax_fail(clausifier->source, "limit", clausifier->source->at,
                "a formula has more than the limit of %d clauses", MOST_CLAUSES);
  for (size_t i = 0; i < a.count * b.count && !clausifier->source->has_failed; i++) {
    TheoryClause joined = {};
    for (int side = 0; side < 2; side++) {
      const TheoryClause *part = side ? &b.items[i % b.count] : &a.items[i / b.count];
      VEC_EACH (equation, part->holding)
        vec_push(arena, &joined.holding, *equation);
      VEC_EACH (equation, part->failing)
        vec_push(arena, &joined.failing, *equation);
    }
    vec_push(arena, &all, joined);
  }
  return all;
}

static TheoryClauses clauses_of(Clausifier *clausifier, const Syntax *formula, bool holds,
                                const Bound *scope);

// Of `left ∨ right`, where either may be negated; or of the negation of that.
static TheoryClauses disjunction(Clausifier *clausifier, const Syntax *formula, bool left,
                                 bool right, bool holds, const Bound *scope) {
  const TheoryClauses first = clauses_of(clausifier, formula->parts.items[0], left == holds, scope);
  return (holds ? clauses_either : both)(
      clausifier, first, clauses_of(clausifier, formula->parts.items[1], right == holds, scope));
}

static TheoryClauses clauses_of(Clausifier *clausifier, const Syntax *formula, bool holds,
                                const Bound *scope) {
  static const struct {
    const char *names[2]; // in TPTP, and in Prover9
    bool left, right, is_plain;
  } connectives[] = {{{"|", "|"}, true, true, true},    {{"&", "&"}, false, false, false},
                     {{"=>", "->"}, false, true, true}, {{"<=", "<-"}, true, false, true},
                     {{"~|", ""}, true, true, false},   {{"~&", ""}, false, false, true}};
  Arena *arena = arena_of(clausifier);
  const size_t dialect = clausifier->source->dialect == DIALECT_PROVER9;
  const Syntax *const *parts = formula->parts.items;
  TheoryClauses one = {};
  if (arena->bytes > MOST_BYTES)
    syntax_fail(clausifier->source, "limit", formula->offset, "this formula has too many clauses");
  if (clausifier->source->has_failed)
    return one;
  for (size_t i = 0; i < COUNT_OF(connectives); i++)
    if (syntax_is(formula, connectives[i].names[dialect], 2))
      return disjunction(clausifier, formula, connectives[i].left, connectives[i].right,
                         holds == connectives[i].is_plain, scope);
  if (syntax_is(formula, dialect ? "<->" : "<=>", 2) || syntax_is(formula, "<~>", 2)) {
    const bool agree = holds != syntax_is(formula, "<~>", 2);
    const TheoryClauses first = disjunction(clausifier, formula, false, agree, true, scope);
    return both(clausifier, first, disjunction(clausifier, formula, true, !agree, true, scope));
  }
  if (syntax_is(formula, dialect ? "-" : "~", 1) || syntax_is(formula, "#", 2))
    return clauses_of(clausifier, parts[0], holds == (formula->parts.count == 2), scope);
  if (is_quantifier(formula) && !parts[0]->parts.count)
    return clauses_of(
        clausifier, parts[1], holds,
        bind(clausifier, scope, parts[0]->name, holds == syntax_is(formula, "all", 2)));
  TheoryClause clause = {};
  if (syntax_is(formula, "=", 2) || syntax_is(formula, "!=", 2)) {
    const Term *left = term_from(clausifier, parts[0], scope);
    typeof(clause.holding) *side =
        holds == syntax_is(formula, "=", 2) ? &clause.holding : &clause.failing;
    vec_push(arena, side, (Equation){left, term_from(clausifier, parts[1], scope)});
  } else if (syntax_is(formula, holds ? dialect ? "$T" : "$true" : dialect ? "$F" : "$false", 0)) {
    return one;
  } else if (!syntax_is(formula, holds ? dialect ? "$F" : "$false" : dialect ? "$T" : "$true", 0)) {
    syntax_fail(clausifier->source, "unsupported", formula->offset,
                is_quantifier(formula)
                    ? "typed variables (%.*s) are outside equational logic"
                    : "the predicate %.*s is outside equational logic, which has only =",
                TEXT_ARGS(formula->name));
  }
  vec_push(arena, &one, clause);
  return one;
}

TheoryClauses clausify(Clausifier *clausifier, const Syntax *formula, bool is_denied) {
  const Bound *scope = NULL;
  bind_free(clausifier, formula, NULL, &scope, !is_denied);
  return clauses_of(clausifier, formula, !is_denied, scope);
}

// Numbers the variables by first appearance.
static const Term *renumbered(Arena *arena, const Term *term, Map *numbers) {
  if (term->is_variable) {
    MapValue *number = map_insert(arena, numbers, KEY_OF(term->index), NULL);
    number->number = number->number ? number->number : numbers->count;
    return term_variable(arena, (uint32_t)number->number - 1);
  }
  const Term **arguments = NEW_ARRAY(arena, const Term *, term->arity);
  for (uint32_t i = 0; i < term->arity; i++)
    arguments[i] = renumbered(arena, term->arguments[i], numbers);
  return term_apply(arena, term->index, term->arity, arguments);
}

static Equation renumbered_sides(Arena *arena, Equation equation, Map *numbers) {
  const Term *left = renumbered(arena, equation.left, numbers);
  return (Equation){left, renumbered(arena, equation.right, numbers)};
}

void clauses_to_laws(Clausifier *clausifier, TheoryClauses clauses, size_t offset, Laws *laws) {
  Arena *arena = arena_of(clausifier);
  VEC_EACH (clause, clauses) {
    Map numbers = {};
    Equation *premises = NEW_ARRAY(arena, Equation, clause->failing.count);
    Law law = {.premises = premises};
    VEC_EACH (premise, clause->failing)
      premises[law.premise_count++] = renumbered_sides(arena, *premise, &numbers);
    if (clause->holding.count)
      law.conclusion = renumbered_sides(arena, clause->holding.items[0], &numbers);
    law.variable_count = (uint32_t)numbers.count;
    if (clause->holding.count > 1)
      syntax_fail(clausifier->source, "unsupported", offset,
                  "this is no Horn clause: it is a disjunction of equations");
    else if (law_size(&law) > LIMIT_LAW_SYMBOLS)
      syntax_fail(clausifier->source, "limit", offset,
                  "a law has more than the limit of %d symbols", LIMIT_LAW_SYMBOLS);
    vec_push(arena, laws, law);
  }
}
