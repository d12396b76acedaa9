// Copying, mirroring and comparing laws and claims.
#include "language/algebra/law.h"

typedef const Term *TermMap(Arena *arena, const Term *term);
typedef Law LawMap(Arena *arena, const Law *law);

Law law_of_equation(const Term *left, const Term *right) {
  const uint32_t on_left = term_variable_bound(left), on_right = term_variable_bound(right);
  return (Law){.conclusion = {left, right}, .variable_count = MAX(on_left, on_right)};
}

static size_t equation_size(Equation equation) {
  return equation.left ? (size_t)equation.left->size + equation.right->size : 0;
}

size_t law_size(const Law *law) {
  size_t size = equation_size(law->conclusion);
  for (uint32_t i = 0; i < law->premise_count; i++)
    size += equation_size(law->premises[i]);
  return size;
}

static Equation map_equation(Arena *arena, Equation equation, TermMap *map) {
  if (!equation.left)
    return equation;
  return (Equation){map(arena, equation.left), map(arena, equation.right)};
}

static Law map_law(Arena *arena, const Law *law, TermMap *map) {
  Law image = *law;
  Equation *premises = NEW_ARRAY(arena, Equation, law->premise_count);
  for (uint32_t i = 0; i < law->premise_count; i++)
    premises[i] = map_equation(arena, law->premises[i], map);
  image.premises = premises;
  image.conclusion = map_equation(arena, law->conclusion, map);
  return image;
}

Law law_copy(Arena *arena, const Law *law) {
  Law copy = map_law(arena, law, term_copy);
  if (law->variable_names) {
    const char **names = NEW_ARRAY(arena, const char *, law->variable_count);
    for (uint32_t i = 0; i < law->variable_count; i++)
      names[i] = text_copy(arena, text_of(law->variable_names[i])).data;
    copy.variable_names = names;
  }
  return copy;
}

Law law_mirror(Arena *arena, const Law *law) {
  return map_law(arena, law, term_mirror);
}

static bool match_equation(Equation pattern, Equation equation, const Term **values) {
  return term_match(pattern.left, equation.left, values) &&
         term_match(pattern.right, equation.right, values);
}

// The substitution that turns `pattern` into `law`, or NULL.
static const Term **match_law(Arena *arena, const Law *pattern, const Law *law, bool swapped) {
  const Term **values = NEW_ARRAY(arena, const Term *, pattern->variable_count);
  for (uint32_t i = 0; i < law->premise_count; i++)
    if (!match_equation(pattern->premises[i], law->premises[i], values))
      return NULL;
  const Equation target =
      swapped ? (Equation){law->conclusion.right, law->conclusion.left} : law->conclusion;
  return law_is_denial(law) || match_equation(pattern->conclusion, target, values) ? values : NULL;
}

bool law_variant(Arena *arena, const Law *a, const Law *b, const Term ***renaming, bool *swapped) {
  if (a->premise_count != b->premise_count || law_is_denial(a) != law_is_denial(b) ||
      law_size(a) != law_size(b))
    return false;
  for (int swap = 0; swap < 2; swap++) {
    const Term **values = match_law(arena, a, b, swap);
    if (!values || !match_law(arena, b, a, swap))
      continue;
    if (renaming)
      *renaming = values;
    if (swapped)
      *swapped = swap;
    return true;
  }
  return false;
}

static bool all_equations(const Law *laws, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!law_is_equation(&laws[i]))
      return false;
  return true;
}

bool claim_is_magma(const Claim *claim) {
  return signature_is_magma(claim->signature) &&
         all_equations(claim->hypotheses, claim->hypothesis_count) &&
         all_equations(claim->goals, claim->goal_count);
}

Claim claim_narrow(const Claim *claim, size_t goal) {
  return (Claim){claim->signature, claim->hypotheses, claim->hypothesis_count, &claim->goals[goal],
                 1};
}

Claim claim_select(Arena *arena, const Claim *claim, const size_t *goals, size_t count) {
  Law *selected = NEW_ARRAY(arena, Law, count);
  for (size_t i = 0; i < count; i++)
    selected[i] = claim->goals[goals[i]];
  return (Claim){claim->signature, claim->hypotheses, claim->hypothesis_count, selected, count};
}

static const Law *map_laws(Arena *arena, const Law *laws, size_t count, LawMap *map) {
  Law *images = NEW_ARRAY(arena, Law, count);
  for (size_t i = 0; i < count; i++)
    images[i] = map(arena, &laws[i]);
  return images;
}

static Claim map_claim(Arena *arena, const Claim *claim, LawMap *map) {
  Claim image = *claim;
  image.hypotheses = map_laws(arena, claim->hypotheses, claim->hypothesis_count, map);
  image.goals = map_laws(arena, claim->goals, claim->goal_count, map);
  return image;
}

Claim claim_copy(Arena *arena, const Claim *claim) {
  Claim copy = map_claim(arena, claim, law_copy);
  const Signature signature = signature_copy(arena, claim->signature);
  copy.signature = arena_copy(arena, &signature, sizeof signature);
  return copy;
}

Claim claim_mirror(Arena *arena, const Claim *claim) {
  return map_claim(arena, claim, law_mirror);
}

static bool has_hypotheses_of(Arena *arena, const Claim *claim, const Claim *other) {
  for (size_t i = 0; i < other->hypothesis_count; i++) {
    bool found = false;
    for (size_t j = 0; !found && j < claim->hypothesis_count; j++) {
      const Law *candidate = &claim->hypotheses[(i + j) % claim->hypothesis_count];
      found = law_variant(arena, &other->hypotheses[i], candidate, NULL, NULL);
    }
    if (!found)
      return false;
  }
  return true;
}

bool claim_variant(Arena *arena, const Claim *a, const Claim *b) {
  return a->goal_count == 1 && b->goal_count == 1 && signature_equal(a->signature, b->signature) &&
         law_variant(arena, a->goals, b->goals, NULL, NULL) && has_hypotheses_of(arena, a, b) &&
         has_hypotheses_of(arena, b, a);
}
