// New symbols for the subterms of goals, and for patterns that recur in the hypotheses.
#include "propose/prove/naming.h"

enum {
  GOAL_NAME_LIMIT = 256,
  PATTERN_LIMIT = 32, // the bits of Strategy.named_patterns
  LARGEST_PATTERN = 9,
};

static void name_subterms(Arena *arena, Names *names, const Term *term, bool variables_are_fixed) {
  for (uint32_t i = 0; i < term->arity && names->count < GOAL_NAME_LIMIT; i++)
    name_subterms(arena, names, term->arguments[i], variables_are_fixed);
  if (term->arity == 0 || names->count >= GOAL_NAME_LIMIT ||
      (!variables_are_fixed && term_variable_bound(term) > 0))
    return;
  VEC_EACH (name, *names)
    if (name->arity == 0 && term_equal(name->body, term))
      return;
  vec_push(arena, names, (Name){term, 0});
}

static void name_sides(Arena *arena, Names *names, Equation equation, bool variables_are_fixed) {
  name_subterms(arena, names, equation.left, variables_are_fixed);
  name_subterms(arena, names, equation.right, variables_are_fixed);
}

// A denial among the hypotheses is a goal too, stated the other way round.
static void name_goal_terms(Arena *arena, Names *names, const Claim *claim) {
  for (const Law *goal = claim->goals; goal < claim->goals + claim->goal_count; goal++)
    if (!law_is_denial(goal))
      name_sides(arena, names, goal->conclusion, true);
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *law = &claim->hypotheses[i];
    for (uint32_t j = 0; law_is_denial(law) && j < law->premise_count; j++)
      name_sides(arena, names, law->premises[j], false);
  }
}

typedef struct {
  Name name;
  uint32_t occurrences;
} Pattern;

typedef struct {
  Arena *arena;
  uint32_t variable_count; // of the law being read
  Pattern patterns[PATTERN_LIMIT];
  size_t count;
} Census;

static void number_variables(Arena *arena, const Term *term, const Term **values, uint32_t *count) {
  if (term->is_variable && !values[term->index])
    values[term->index] = term_variable(arena, (*count)++);
  for (uint32_t i = 0; i < term->arity; i++)
    number_variables(arena, term->arguments[i], values, count);
}

static void count_patterns(Census *census, const Term *term) {
  for (uint32_t i = 0; i < term->arity; i++)
    count_patterns(census, term->arguments[i]);
  if (term->arity == 0 || term->size > LARGEST_PATTERN)
    return;
  const Term **values = NEW_ARRAY(census->arena, const Term *, census->variable_count);
  Name name = {};
  number_variables(census->arena, term, values, &name.arity);
  name.body = term_substitute(census->arena, term, values);
  if (name.arity + 1 >= term->size)
    return; // the name would be no shorter
  size_t place = 0;
  while (place < census->count && !term_equal(census->patterns[place].name.body, name.body))
    place++;
  if (place == PATTERN_LIMIT)
    return;
  census->count = MAX(census->count, place + 1);
  census->patterns[place].name = name;
  census->patterns[place].occurrences++;
}

static bool is_better(const Pattern *a, const Pattern *b) {
  return a->occurrences != b->occurrences ? a->occurrences > b->occurrences
                                          : a->name.body->size < b->name.body->size;
}

static void name_patterns(Arena *arena, Names *names, const Claim *claim, uint32_t chosen) {
  Census census = {.arena = arena};
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *law = &claim->hypotheses[i];
    census.variable_count = law->variable_count;
    if (law_is_equation(law)) {
      count_patterns(&census, law->conclusion.left);
      count_patterns(&census, law->conclusion.right);
    }
  }
  for (size_t i = 0; i < census.count; i++) {
    uint32_t rank = 0;
    for (size_t j = 0; j < census.count; j++)
      rank += j < i ? !is_better(&census.patterns[i], &census.patterns[j])
                    : is_better(&census.patterns[j], &census.patterns[i]);
    if (chosen >> rank & 1)
      vec_push(arena, names, census.patterns[i].name);
  }
}

Names choose_names(Arena *arena, const Claim *claim, const Strategy *strategy) {
  Names names = {};
  if (strategy->names_goal_terms)
    name_goal_terms(arena, &names, claim);
  if (strategy->named_patterns)
    name_patterns(arena, &names, claim, strategy->named_patterns);
  return names;
}
