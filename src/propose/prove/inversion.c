// Finding the pairs of maps that a rule shows to be inverse.
#include "propose/prove/inversion.h"

// Inversions go ahead of everything that waits, so only short rules may give them.
enum {
  LARGEST_INVERTED = 21,
  LARGEST_INVERSE = 63
};

// Writes `term` with `variable` for each copy of `inner`. NULL if the variable occurs outside them.
static Cell *abstract(const Cell *term, const Cell *inner, const Cell *variable, Cell *out) {
  if (flat_equal(term, inner))
    return flat_copy(out, variable);
  if (flat_equal(term, variable))
    return NULL;
  Cell *end = out + 1;
  for (const Cell *argument = term + 1; end && argument < flat_next(term);
       argument = flat_next(argument))
    end = abstract(argument, inner, variable, end);
  if (end)
    *out = (Cell){term->symbol, (uint16_t)(end - out)};
  return end;
}

static void assume_inversion(Completion *completion, const Rule *rule, const Cell *inner) {
  const Cell *variable = rule->right;
  Cell instance[4 * LARGEST_INVERTED];
  Cell *outer = flat_copy(flat_copy(instance, rule->left), variable);
  Cell *end = abstract(rule->left, inner, variable, outer);
  if (!end)
    return;
  flat_copy(end, inner);
  const Cell *bindings[LARGEST_INVERTED];
  for (const Cell *cell = inner; cell < flat_next(inner); cell++)
    if (flat_is_variable(cell))
      bindings[flat_variable(cell)] = flat_equal(cell, variable) ? outer : cell;
  Cell sides[LARGEST_INVERSE + 1];
  end = flat_instantiate(inner, bindings, sides, sides + LARGEST_INVERSE);
  if (!end)
    return;
  flat_copy(end, variable);
  const Origin origin = {.kind = ORIGIN_INVERSION, .parent = rule, .instance = instance};
  completion_assume(completion, origin, sides, 0);
}

void assume_inversions(Completion *completion, const Fact *fact) {
  const Rule *rule = fact->forward.in_use ? &fact->forward : &fact->backward;
  if (!rule->in_use || !flat_is_variable(rule->right) || rule->left->size > LARGEST_INVERTED)
    return;
  for (const Cell *inner = rule->left + 1; inner < rule->right; inner++)
    if (inner->size > 1 && flat_contains(inner, rule->right->symbol))
      assume_inversion(completion, rule, inner);
}
