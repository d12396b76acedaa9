// Flatterms, the prover's own form of terms: the symbols in prefix order, each with the size of the
// subterm that it heads. Equality is memcmp, a subterm is a pointer, and a position is an offset.
// Terms that belong together, such as the sides of an equation, lie one after another.
#pragma once

#include "support/base/arena.h"

#include <string.h>

enum {
  // The least ground term. It fills the variables that a rewrite leaves free.
  BOTTOM = 0,
  // A denial concludes that this constant equals BOTTOM.
  FALSITY = 1,
  // The most variables in one fact. An overlap of two facts has up to twice as many.
  FACT_VARIABLE_LIMIT = 128,
  OVERLAP_VARIABLE_LIMIT = 2 * FACT_VARIABLE_LIMIT,
  // The most cells in the terms of one fact or goal.
  CELL_LIMIT = INT16_MAX,
};

typedef struct {
  int16_t symbol; // a symbol's code, or the complement of a variable's number
  uint16_t size;
} Cell;

static inline Cell variable_cell(unsigned variable) {
  return (Cell){(int16_t)(-1 - (int)variable), 1};
}

static inline bool flat_is_variable(const Cell *term) {
  return term->symbol < 0;
}

static inline unsigned flat_variable(const Cell *term) {
  return (unsigned)(-1 - term->symbol);
}

// The cell after `term`: its next sibling, or the next term of its sequence.
static inline const Cell *flat_next(const Cell *term) {
  return term + term->size;
}

static inline bool flat_same_cell(const Cell *a, const Cell *b) {
  return memcmp(a, b, sizeof *a) == 0;
}

// Terms are short and mostly differ at once, so a loop beats a call to memcmp.
static inline bool flat_equal(const Cell *a, const Cell *b) {
  const Cell *end = flat_next(a);
  do {
    if (!flat_same_cell(a++, b++))
      return false;
  } while (a < end);
  return true;
}

// Copies `term` to `out`, which may overlap it from below. Returns the cell after the copy.
static inline Cell *flat_copy(Cell *out, const Cell *term) {
  const Cell *end = flat_next(term);
  do {
    *out++ = *term++;
  } while (term < end);
  return out;
}

// The number of cells in `count` consecutive terms.
size_t flat_length(const Cell *terms, size_t count);

// Uninitialised room for `length` cells.
static inline Cell *flat_reserve(Arena *arena, size_t length) {
  return arena_reserve(arena, length * sizeof(Cell));
}

// A copy of `count` consecutive terms.
Cell *flat_keep(Arena *arena, const Cell *terms, size_t count);

bool flat_contains(const Cell *term, int symbol);

// Extends `bindings`, where NULL is unbound, so that `pattern` becomes `term`.
bool flat_match(const Cell *pattern, const Cell *term, const Cell **bindings);

// Writes `pattern` under `bindings` to `out`, with BOTTOM for each unbound variable. Returns the
// cell after it, or NULL if it would pass `limit`.
Cell *flat_instantiate(const Cell *pattern, const Cell *const *bindings, Cell *out,
                       const Cell *limit);

// A numbering of variables by first occurrence. Zero it to begin.
typedef struct {
  uint16_t successor[OVERLAP_VARIABLE_LIMIT]; // the new number plus one, or 0 if not met
  unsigned count;
} Renaming;

// Renames the variables of `cells` in place, and numbers those that `renaming` has not met.
void flat_rename(Cell *cells, size_t length, Renaming *renaming);

// Renames the variables of `cells` in place, and turns those that `renaming` has not met to BOTTOM.
void flat_rename_or_ground(Cell *cells, size_t length, const Renaming *renaming);
