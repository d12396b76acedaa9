// Robinson's unification, with triangular bindings and a bound on its work.
#include "propose/prove/unify.h"

// Shared bindings can make the occurs check exponential, and each call is a level of recursion.
enum {
  UNIFICATION_FUEL = 8192
};

static inline Shifted resolve(const Unifier *unifier, Shifted term) {
  while (flat_is_variable(term.term)) {
    Shifted binding = unifier->bindings[flat_variable(term.term) + term.offset];
    if (binding.term == NULL)
      break;
    term = binding;
  }
  return term;
}

static bool occurs(Unifier *unifier, unsigned variable, Shifted term) {
  if (--unifier->fuel < 0)
    return true;
  for (const Cell *cell = term.term, *end = flat_next(cell); cell < end; cell++) {
    if (flat_is_variable(cell)) {
      unsigned other = flat_variable(cell) + term.offset;
      Shifted binding = unifier->bindings[other];
      if (other == variable || (binding.term != NULL && occurs(unifier, variable, binding)))
        return true;
    }
  }
  return false;
}

static inline bool bind(Unifier *unifier, Shifted unbound, Shifted value) {
  unsigned variable = flat_variable(unbound.term) + unbound.offset;
  if (flat_is_variable(value.term)) {
    if (flat_variable(value.term) + value.offset == variable)
      return true;
  } else if (occurs(unifier, variable, value)) {
    return false;
  }
  unifier->bindings[variable] = value;
  return true;
}

// Walks both terms in step, and descends only to follow a binding.
static bool unify_terms(Unifier *unifier, Shifted a, Shifted b) {
  for (const Cell *end = flat_next(a.term); a.term < end;) {
    if (--unifier->fuel < 0)
      return false;
    if (!flat_is_variable(a.term) && !flat_is_variable(b.term)) {
      if (a.term++->symbol != b.term++->symbol)
        return false;
      continue;
    }
    Shifted left = resolve(unifier, a);
    Shifted right = resolve(unifier, b);
    bool unified = flat_is_variable(right.term)  ? bind(unifier, right, left)
                   : flat_is_variable(left.term) ? bind(unifier, left, right)
                                                 : unify_terms(unifier, left, right);
    if (!unified)
      return false;
    a.term = flat_next(a.term);
    b.term = flat_next(b.term);
  }
  return true;
}

bool unify(Unifier *unifier, Shifted a, Shifted b, unsigned variable_count) {
  memset(unifier->bindings, 0, variable_count * sizeof *unifier->bindings);
  unifier->fuel = UNIFICATION_FUEL;
  bool unified = unify_terms(unifier, a, b);
  unifier->ticks += 2 * (uint64_t)(UNIFICATION_FUEL - unifier->fuel);
  unifier->gave_up |= unifier->fuel < 0;
  return unified;
}

Cell *unifier_apply(const Unifier *unifier, Shifted term, Cell *out, const Cell *limit) {
  if (out == limit)
    return NULL;
  term = resolve(unifier, term);
  if (flat_is_variable(term.term)) {
    *out = variable_cell(flat_variable(term.term) + term.offset);
    return out + 1;
  }
  Cell *end = out + 1;
  for (const Cell *argument = term.term + 1; argument < flat_next(term.term) && end != NULL;
       argument = flat_next(argument)) {
    end = unifier_apply(unifier, (Shifted){argument, term.offset}, end, limit);
  }
  if (end != NULL) {
    *out = (Cell){term.term->symbol, (uint16_t)(end - out)};
  }
  return end;
}

Cell *unifier_apply_around(const Unifier *unifier, Shifted term, const Cell *hole, Shifted filler,
                           Cell *out, const Cell *limit, Cell **filled) {
  if (term.term == hole) {
    *filled = out;
    return unifier_apply(unifier, filler, out, limit);
  }
  if (hole < term.term || hole >= flat_next(term.term) || out == limit)
    return unifier_apply(unifier, term, out, limit);
  Cell *end = out + 1;
  for (const Cell *argument = term.term + 1; argument < flat_next(term.term) && end != NULL;
       argument = flat_next(argument)) {
    end = unifier_apply_around(unifier, (Shifted){argument, term.offset}, hole, filler, end, limit,
                               filled);
  }
  if (end != NULL) {
    *out = (Cell){term.term->symbol, (uint16_t)(end - out)};
  }
  return end;
}
