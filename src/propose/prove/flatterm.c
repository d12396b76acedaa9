// Matching, instantiation and renaming of flatterms.
#include "propose/prove/flatterm.h"

size_t flat_length(const Cell *terms, size_t count) {
  const Cell *end = terms;
  for (size_t i = 0; i < count; i++)
    end = flat_next(end);
  return (size_t)(end - terms);
}

Cell *flat_keep(Arena *arena, const Cell *terms, size_t count) {
  return arena_copy(arena, terms, flat_length(terms, count) * sizeof *terms);
}

bool flat_contains(const Cell *term, int symbol) {
  for (const Cell *cell = term; cell < flat_next(term); cell++)
    if (cell->symbol == symbol)
      return true;
  return false;
}

bool flat_match(const Cell *pattern, const Cell *term, const Cell **bindings) {
  for (const Cell *end = flat_next(pattern); pattern < end; pattern++) {
    if (pattern->size > term->size)
      return false;
    if (!flat_is_variable(pattern)) {
      if (pattern->symbol != term->symbol)
        return false;
      term++;
      continue;
    }
    const Cell **binding = &bindings[flat_variable(pattern)];
    if (*binding == NULL) {
      *binding = term;
    } else if (!flat_equal(*binding, term)) {
      return false;
    }
    term = flat_next(term);
  }
  return true;
}

Cell *flat_instantiate(const Cell *pattern, const Cell *const *bindings, Cell *out,
                       const Cell *limit) {
  static const Cell bottom = {BOTTOM, 1};
  if (flat_is_variable(pattern)) {
    const Cell *binding = bindings[flat_variable(pattern)];
    const Cell *value = binding != NULL ? binding : &bottom;
    return value->size <= limit - out ? flat_copy(out, value) : NULL;
  }
  if (out == limit)
    return NULL;
  Cell *end = out + 1;
  for (const Cell *argument = pattern + 1; argument < flat_next(pattern);
       argument = flat_next(argument)) {
    end = flat_instantiate(argument, bindings, end, limit);
    if (end == NULL)
      return NULL;
  }
  *out = (Cell){pattern->symbol, (uint16_t)(end - out)};
  return end;
}

void flat_rename(Cell *cells, size_t length, Renaming *renaming) {
  for (Cell *cell = cells; cell < cells + length; cell++) {
    if (flat_is_variable(cell)) {
      uint16_t *successor = &renaming->successor[flat_variable(cell)];
      if (*successor == 0)
        *successor = (uint16_t)++renaming->count;
      *cell = variable_cell(*successor - 1U);
    }
  }
}

void flat_rename_or_ground(Cell *cells, size_t length, const Renaming *renaming) {
  for (Cell *cell = cells; cell < cells + length; cell++) {
    if (flat_is_variable(cell)) {
      unsigned successor = renaming->successor[flat_variable(cell)];
      *cell = successor == 0 ? (Cell){BOTTOM, 1} : variable_cell(successor - 1);
    }
  }
}
