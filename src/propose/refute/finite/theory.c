// The permutation trick. A law x = g(h(x)) makes g surjective and h injective. On a finite carrier
// both are then permutations, each the other's inverse, and so x = h(g(x)) holds too.
#include "propose/refute/finite/theory.h"

enum {
  LARGEST_ROTATED_LAW = 24, // symbols
  LARGEST_ROTATION = 40,
  MOST_CONSEQUENCES = 4,
};

static uint32_t occurrences(const Term *term, const Term *part) {
  if (term_equal(term, part))
    return 1;
  uint32_t count = 0;
  for (uint32_t i = 0; i < term->arity; i++)
    count += occurrences(term->arguments[i], part);
  return count;
}

static const Term *replace(Arena *arena, const Term *term, const Term *part, const Term *by) {
  if (term_equal(term, part))
    return by;
  if (term->arity == 0)
    return term;
  const Term **arguments = NEW_ARRAY(arena, const Term *, term->arity);
  for (uint32_t i = 0; i < term->arity; i++)
    arguments[i] = replace(arena, term->arguments[i], part, by);
  return term_apply(arena, term->index, term->arity, arguments);
}

// The largest proper part of `term` whose copies hold every occurrence of the variable.
static const Term *inner_factor(const Term *term, const Term *variable) {
  const uint32_t total = occurrences(term, variable);
  const Term *part = term;
  do {
    const Term *const *argument = part->arguments;
    while (occurrences(*argument, variable) == 0)
      argument++;
    part = *argument;
  } while (occurrences(term, part) * occurrences(part, variable) != total);
  return part;
}

// `outer` is a permutation of the values of `inner`.
static void note_permutation(Theory *theory, const Term *outer, const Term *inner) {
  Permuting *permuting = &theory->permuting[outer->index];
  const Term *const *arguments = outer->arguments;
  if (outer->arity == 1)
    permuting->rows = true;
  if (outer->arity != 2)
    return;
  const bool left = term_equal(arguments[0], inner), right = term_equal(arguments[1], inner);
  permuting->diagonal |= left && right;
  permuting->rows |= right && !left && arguments[0]->is_variable;
  permuting->columns |= left && !right && arguments[1]->is_variable;
}

static void add_once(Arena *arena, Theory *theory, Law law) {
  VEC_EACH (known, theory->laws)
    if (law_size(known) == law_size(&law) && law_variant(arena, known, &law, NULL, NULL))
      return;
  vec_push(arena, &theory->laws, law);
}

static void add_rotations(Arena *arena, Theory *theory, const Law *law) {
  if (!law_is_equation(law) || law_size(law) > LARGEST_ROTATED_LAW)
    return;
  const Equation sides = law->conclusion;
  const Term *variable = sides.left->is_variable ? sides.left : sides.right;
  const Term *whole = sides.left->is_variable ? sides.right : sides.left;
  if (!variable->is_variable || occurrences(whole, variable) == 0)
    return;
  for (const Term *outer = whole, *inner; !outer->is_variable; outer = inner) {
    inner = inner_factor(outer, variable);
    if (outer->arity != 1 || term_equal(outer->arguments[0], inner))
      note_permutation(theory, outer, inner);
    const Term *rotated = replace(arena, inner, variable, replace(arena, whole, inner, variable));
    if (!inner->is_variable && rotated->size <= LARGEST_ROTATION)
      add_once(arena, theory, law_of_equation(variable, rotated));
  }
}

Theory theory_of(Arena *arena, const Claim *claim, const Law *consequences, size_t count) {
  Theory theory = {claim->signature,
                   .permuting = NEW_ARRAY(arena, Permuting, claim->signature->count)};
  uint32_t most_variables = 0;
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    vec_push(arena, &theory.laws, claim->hypotheses[i]);
    most_variables = MAX(most_variables, claim->hypotheses[i].variable_count);
  }
  for (size_t i = 0, taken = 0; i < count && taken < MOST_CONSEQUENCES; i++)
    if (consequences[i].variable_count <= most_variables) {
      add_once(arena, &theory, consequences[i]);
      taken++;
    }
  for (size_t i = 0, given = theory.laws.count; i < given; i++) {
    const Law law = theory.laws.items[i];
    add_rotations(arena, &theory, &law);
  }
  return theory;
}
