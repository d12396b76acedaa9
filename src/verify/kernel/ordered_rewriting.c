// Term orders, normal forms, and joinability by cases on how variables compare (Martin and Nipkow).
#include "verify/kernel/ordered_rewriting.h"

#include "language/algebra/codec.h"
#include "support/base/limits.h"

enum {
  CASE_VARIABLE_LIMIT = 7
};

// What holds of s and t in every instance.
typedef enum {
  UNKNOWN,
  AT_LEAST,
  GREATER
} Relation;

typedef struct {
  const RewriteSystem *system;
  Reading reading;
} Comparison;

bool afford_term(const RewriteSystem *system, const Term *term) {
  if (term->size > LARGEST_STORED_TERM || term->depth > LIMIT_NESTING)
    return check_fails(system->check, "a term of the rewrite system is too large");
  return !system->check->fault && check_spend(system->check, term->size) &&
         (budget_hold(system->check->budget, system->arena->bytes) ||
          check_spend(system->check, 0));
}

static uint64_t precedence(const RewriteSystem *system, const Term *term) {
  if (term->is_variable)
    return (uint64_t)term->index + 1;
  return (uint64_t)system->order->ranks[term->index].precedence << 32;
}

static uint64_t weight(const RewriteSystem *system, const Term *term) {
  uint64_t sum = term->is_variable ? 1 : system->order->ranks[term->index].weight;
  for (uint32_t i = 0; i < term->arity; i++)
    sum += weight(system, term->arguments[i]);
  return sum;
}

// The occurrences in `term` of variables known to be at least `variable`.
static uint32_t count_from(Comparison comparison, const Term *term, uint32_t variable) {
  uint32_t count =
      term->is_variable &&
      (comparison.reading == RISING_TERMS ? term->index >= variable : term->index == variable);
  for (uint32_t i = 0; i < term->arity; i++)
    count += count_from(comparison, term->arguments[i], variable);
  return count;
}

// Whether the variables of `s` outweigh those of `t`, as far as the variables of `part` go.
static bool variables_cover(Comparison comparison, const Term *s, const Term *t, const Term *part) {
  if (part->is_variable)
    return check_spend(comparison.system->check, (uint64_t)s->size + t->size) &&
           count_from(comparison, s, part->index) >= count_from(comparison, t, part->index);
  for (uint32_t i = 0; i < part->arity; i++)
    if (!variables_cover(comparison, s, t, part->arguments[i]))
      return false;
  return true;
}

static Relation compare(Comparison comparison, const Term *s, const Term *t);

// By the precedence of the heads, and then lexicographically by the arguments.
static Relation compare_parts(Comparison comparison, const Term *s, const Term *t) {
  const uint64_t of_s = precedence(comparison.system, s), of_t = precedence(comparison.system, t);
  if (of_s != of_t)
    return of_s > of_t ? GREATER : UNKNOWN;
  Relation relation = AT_LEAST;
  for (uint32_t i = 0; relation == AT_LEAST && i < s->arity; i++) {
    const uint32_t place = comparison.system->order->right_to_left ? s->arity - 1 - i : i;
    relation = compare(comparison, s->arguments[place], t->arguments[place]);
  }
  return relation;
}

static Relation compare_knuth_bendix(Comparison comparison, const Term *s, const Term *t) {
  const uint64_t of_s = weight(comparison.system, s), of_t = weight(comparison.system, t);
  if (of_s < of_t || (comparison.reading != GENERATORS && !variables_cover(comparison, s, t, t)))
    return UNKNOWN;
  return of_s > of_t ? GREATER : compare_parts(comparison, s, t);
}

static Relation compare_paths(Comparison comparison, const Term *s, const Term *t) {
  for (uint32_t i = 0; i < s->arity; i++)
    if (compare(comparison, s->arguments[i], t) != UNKNOWN)
      return GREATER;
  const Relation relation = compare_parts(comparison, s, t);
  for (uint32_t i = 0; relation == GREATER && i < t->arity; i++)
    if (compare(comparison, s, t->arguments[i]) != GREATER)
      return UNKNOWN;
  return relation;
}

static Relation compare(Comparison comparison, const Term *s, const Term *t) {
  if (!afford_term(comparison.system, s) || !afford_term(comparison.system, t))
    return UNKNOWN;
  if (term_equal(s, t))
    return AT_LEAST;
  if (comparison.reading != GENERATORS && t->is_variable)
    return count_from(comparison, s, t->index) > 0 ? GREATER : UNKNOWN;
  if (comparison.reading != GENERATORS && s->is_variable)
    return t->index == comparison.system->least ? AT_LEAST : UNKNOWN;
  return comparison.system->order->kind == KNUTH_BENDIX_ORDER
             ? compare_knuth_bendix(comparison, s, t)
             : compare_paths(comparison, s, t);
}

bool is_at_least(const RewriteSystem *system, Reading reading, const Term *s, const Term *t) {
  return compare((Comparison){system, reading}, s, t) != UNKNOWN && !system->check->fault;
}

// The instance of the rule's right side, if `term` is one of its left side.
static const Term *contractum(const RewriteSystem *system, const DirectedRule *rule,
                              const Term *term) {
  if (!check_spend(system->check, 1) || rule->sides.left->size > term->size ||
      !check_spend(system->check, (uint64_t)term->size / 4 + rule->sides.right->size))
    return NULL;
  memset(system->bindings, 0, rule->variable_count * sizeof *system->bindings);
  if (!term_match(rule->sides.left, term, system->bindings))
    return NULL;
  const Term *result = term_substitute(system->arena, rule->sides.right, system->bindings);
  return afford_term(system, result) ? result : NULL;
}

static const Term *rewrite_root(const RewriteSystem *system, Reading reading, const Term *term) {
  VEC_EACH (rule, system->rules) {
    const Term *result = contractum(system, rule, term);
    if (result && !term_equal(result, term) &&
        (rule->oriented || is_at_least(system, reading, term, result)))
      return result;
  }
  return NULL;
}

static const Term *normalise(const RewriteSystem *system, Reading reading, const Term *term,
                             int depth) {
  if (depth > 2 * LIMIT_NESTING)
    check_fails(system->check, "rewriting is nested too deeply");
  while (afford_term(system, term) && !term->is_variable) {
    const Term **arguments = NEW_ARRAY(system->arena, const Term *, term->arity);
    for (uint32_t i = 0; i < term->arity; i++)
      if (!(arguments[i] = normalise(system, reading, term->arguments[i], depth + 1)))
        return NULL;
    term = term_apply(system->arena, term->index, term->arity, arguments);
    const Term *next = afford_term(system, term) ? rewrite_root(system, reading, term) : NULL;
    if (!next)
      break;
    term = next;
  }
  return system->check->fault ? NULL : term;
}

const Term *normal_form(const RewriteSystem *system, Reading reading, const Term *term) {
  return normalise(system, reading, term, 0);
}

// Whether the terms differ only by equations at disjoint places. The order is total on ground
// terms, so each instance of an equation rewrites one way or the other.
static bool are_adjacent(const RewriteSystem *system, const Term *s, const Term *t) {
  if (term_equal(s, t))
    return true;
  VEC_EACH (rule, system->rules) {
    const Term *result = rule->oriented ? NULL : contractum(system, rule, s);
    if (result && term_equal(result, t))
      return true;
  }
  bool adjacent = !s->is_variable && !t->is_variable && s->index == t->index;
  for (uint32_t i = 0; adjacent && i < s->arity; i++)
    adjacent = are_adjacent(system, s->arguments[i], t->arguments[i]);
  return adjacent;
}

// Rewrites both sides of `pair`, and says whether that joins them.
static bool joins(const RewriteSystem *system, Reading reading, Equation *pair) {
  *pair = (Equation){normal_form(system, reading, pair->left),
                     normal_form(system, reading, pair->right)};
  return !system->check->fault && are_adjacent(system, pair->left, pair->right);
}

typedef struct {
  const RewriteSystem *system;
  Equation pair;
  uint32_t variables[CASE_VARIABLE_LIMIT];
  uint32_t count;
  const Term **values; // the rank of each variable, as the variable of that number
} Cases;

static bool list_variables(Cases *cases, const Term *term) {
  if (term->is_variable && !cases->values[term->index]) {
    if (cases->count == CASE_VARIABLE_LIMIT)
      return false;
    cases->values[term->index] = term;
    cases->variables[cases->count++] = term->index;
  }
  for (uint32_t i = 0; i < term->arity; i++)
    if (!list_variables(cases, term->arguments[i]))
      return false;
  return true;
}

// Gives `rank` to each subset in turn of the variables in `unranked`, a set of bits.
static bool all_cases_join(const Cases *cases, unsigned unranked, uint32_t rank) {
  Arena *arena = cases->system->arena;
  if (!unranked) {
    Equation instance = {term_substitute(arena, cases->pair.left, cases->values),
                         term_substitute(arena, cases->pair.right, cases->values)};
    return joins(cases->system, RISING_TERMS, &instance);
  }
  const Term *value = term_variable(arena, rank);
  for (unsigned subset = unranked; subset; subset = (subset - 1) & unranked) {
    for (uint32_t i = 0; i < cases->count; i++)
      if (subset >> i & 1)
        cases->values[cases->variables[i]] = value;
    if (!all_cases_join(cases, unranked & ~subset, rank + 1))
      return false;
  }
  return true;
}

bool is_ground_joinable_pair(const RewriteSystem *system, Equation pair) {
  const bool joined = joins(system, ANY_TERMS, &pair);
  if (joined || system->check->fault)
    return joined && !system->check->fault;
  const uint32_t bound = law_of_equation(pair.left, pair.right).variable_count;
  Cases cases = {system, pair, .values = NEW_ARRAY(system->arena, const Term *, bound)};
  return list_variables(&cases, pair.left) && list_variables(&cases, pair.right) &&
         all_cases_join(&cases, (1U << cases.count) - 1, 0) && !system->check->fault;
}
