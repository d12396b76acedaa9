// Elements are named in the order in which the operations produce them from some generators. The
// form is the least over all choices of generators, which invariants and twins cut down.
#include "propose/refute/finite/canonical.h"

#include "support/base/random.h"

enum {
  UNNAMED = UINT8_MAX,
  REFINEMENTS = 2
};

typedef struct {
  const Signature *signature;
  size_t symbol_count;
  const Tables *tables;
  Budget *budget;
  uint32_t size;
  uint64_t colours[LARGEST_TABLE_SIZE];
  uint8_t order[LARGEST_TABLE_SIZE], names[LARGEST_TABLE_SIZE];
  uint8_t *best, *form;
  size_t cell_count;
  bool has_best;
} Labelling;

static uint64_t mixed(uint64_t a, uint64_t b) {
  return random_next(&(Random){a * 31 + b});
}

static void refine_colours(Labelling *labelling) {
  uint64_t next[LARGEST_TABLE_SIZE];
  const uint32_t size = labelling->size;
  memcpy(next, labelling->colours, size * sizeof *next);
  for (size_t symbol = 0; symbol < labelling->symbol_count; symbol++) {
    const uint32_t arity = labelling->signature->items[symbol].arity;
    for (size_t cell = 0, count = table_cell_count(size, arity); cell < count; cell++) {
      const uint8_t value = labelling->tables->cells[symbol][cell];
      uint64_t shape = mixed(symbol, labelling->colours[value]);
      for (size_t i = 0, rest = cell; i < arity; i++, rest /= size)
        shape = mixed(shape, 4 * labelling->colours[rest % size] + (rest % size == value) +
                                 2 * (size_t)(rest % size == cell % size));
      next[value] += shape;
      for (size_t i = 0, rest = cell; i < arity; i++, rest /= size)
        next[rest % size] += mixed(shape, i);
    }
  }
  memcpy(labelling->colours, next, size * sizeof *next);
}

// The value at the arguments whose places in `elements` are the digits of `code` in this base.
static uint8_t value_at(const Labelling *labelling, size_t symbol, size_t code, uint32_t base,
                        const uint8_t *elements) {
  size_t cell = 0, weight = 1;
  for (uint32_t i = 0; i < labelling->signature->items[symbol].arity;
       i++, code /= base, weight *= labelling->size)
    cell += weight * elements[code % base];
  return labelling->tables->cells[symbol][cell];
}

// Names all that the first `count` elements generate, and returns how many are named then.
static uint32_t close_up(Labelling *labelling, uint32_t count) {
  for (uint32_t before = UINT32_MAX; before != count && count < labelling->size;) {
    before = count;
    for (size_t symbol = 0; symbol < labelling->symbol_count; symbol++) {
      const uint32_t arity = labelling->signature->items[symbol].arity;
      for (size_t code = 0, codes = before || !arity ? table_cell_count(MAX(before, 1), arity) : 0;
           code < codes; code++) {
        const uint8_t value = value_at(labelling, symbol, code, before, labelling->order);
        if (labelling->names[value] == UNNAMED)
          labelling->order[labelling->names[value] = (uint8_t)count++] = value;
      }
    }
  }
  return count;
}

static void consider_form(Labelling *labelling) {
  uint8_t *out = labelling->form;
  for (size_t symbol = 0; symbol < labelling->symbol_count; symbol++)
    for (size_t code = 0, codes = table_cell_count(labelling->size,
                                                   labelling->signature->items[symbol].arity);
         code < codes; code++)
      *out++ =
          labelling->names[value_at(labelling, symbol, code, labelling->size, labelling->order)];
  if (!labelling->has_best || memcmp(labelling->form, labelling->best, labelling->cell_count) < 0)
    memcpy(labelling->best, labelling->form, labelling->cell_count);
  labelling->has_best = true;
}

// Whether swapping the two is an automorphism.
static bool are_twins(const Labelling *labelling, uint8_t a, uint8_t b) {
  uint8_t swap[LARGEST_TABLE_SIZE];
  for (uint32_t i = 0; i < labelling->size; i++)
    swap[i] = i == a ? b : i == b ? a : (uint8_t)i;
  for (size_t symbol = 0; symbol < labelling->symbol_count; symbol++)
    for (size_t cell = 0, cells = table_cell_count(labelling->size,
                                                   labelling->signature->items[symbol].arity);
         cell < cells; cell++)
      if (value_at(labelling, symbol, cell, labelling->size, swap) !=
          swap[labelling->tables->cells[symbol][cell]])
        return false;
  return true;
}

static void label_from(Labelling *labelling, uint32_t named) {
  const uint32_t count = close_up(labelling, named);
  uint64_t least = UINT64_MAX;
  for (uint32_t element = 0; element < labelling->size; element++)
    if (labelling->names[element] == UNNAMED)
      least = MIN(least, labelling->colours[element]);
  if (count == labelling->size)
    consider_form(labelling);
  for (uint32_t element = 0, tried = UINT32_MAX; element < labelling->size; element++) {
    if (labelling->names[element] != UNNAMED || labelling->colours[element] != least ||
        (tried != UINT32_MAX && are_twins(labelling, (uint8_t)tried, (uint8_t)element)) ||
        !budget_spend(labelling->budget, labelling->cell_count))
      continue;
    labelling->order[labelling->names[element] = (uint8_t)count] = (uint8_t)element;
    label_from(labelling, count + 1);
    labelling->names[tried = element] = UNNAMED;
  }
  for (uint32_t i = named; i < count; i++)
    labelling->names[labelling->order[i]] = UNNAMED;
}

Text canonical_form(Arena *arena, const Signature *signature, size_t symbol_count,
                    const Tables *tables, Budget *budget) {
  Labelling labelling = {signature, symbol_count, tables, budget, .size = tables->size};
  for (size_t symbol = 0; symbol < symbol_count; symbol++)
    labelling.cell_count += table_cell_count(tables->size, signature->items[symbol].arity);
  labelling.best = arena_reserve(arena, labelling.cell_count);
  labelling.form = arena_reserve(arena, labelling.cell_count);
  memset(labelling.names, UNNAMED, sizeof labelling.names);
  for (int i = 0; i < REFINEMENTS; i++)
    refine_colours(&labelling);
  label_from(&labelling, 0);
  return (Text){(const char *)labelling.best, labelling.cell_count};
}
