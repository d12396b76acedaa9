// Reads a pasted table.
#include "engine/world/equations/cayley.h"

#include "engine/world/equations/problem.h"
#include "language/certificate/table_kind.h"
#include "support/base/map.h"
#include "verify/kernel/kernel.h"

typedef VEC(Text) Entries;

static Entries entries_of(Arena *arena, Text text) {
  Entries words = {};
  for (Text line; text_split(&text, '\n', &line);) {
    line = without_comment(line);
    for (size_t start = 0, end = 0; start < line.size; start = ++end) {
      while (end < line.size && !strchr(" \t\r,;[]|\"", line.data[end]))
        end++;
      const Text word = text_slice(line, start, end);
      if (word.size && !text_starts_with(word, "-") && !text_starts_with(word, "+-") &&
          !text_starts_with(word, "─"))
        vec_push(arena, &words, word);
    }
  }
  return words;
}

static Span place_of(Text text, Text word) {
  return (Span){(size_t)(word.data - text.data), word.size};
}

// With a header, the words make a square whose corner, which may be left out, is no element.
static bool has_header(Entries words, size_t side, size_t corner) {
  int64_t number;
  bool is_labelled = side > 1 && words.count + !corner == side * side &&
                     !(corner && text_to_integer(words.items[0], &number));
  for (size_t i = 1; is_labelled && i < side; i++)
    is_labelled = text_equal(words.items[i - !corner], words.items[i * side - !corner]);
  return is_labelled;
}

bool cayley_read(Arena *arena, Text text, Cayley *cayley, Diagnostics *diagnostics) {
  const Entries words = entries_of(arena, text);
  size_t side = 1;
  while (side * side < words.count)
    side++;
  const size_t corner = side * side == words.count, border = has_header(words, side, corner),
               size = side - border;
  if ((!corner && !border) || size > LARGEST_TABLE_SIZE) {
    diagnose_error(diagnostics, "table", NO_SPAN,
                   "%zu entries make no square table of at most %d rows", words.count,
                   LARGEST_TABLE_SIZE);
    return false;
  }
  bool has_zero = false, has_last = false;
  VEC_EACH (word, words) {
    has_zero |= text_is(*word, "0");
    has_last |= text_equal(*word, text_format(arena, "%zu", size));
  }
  Text *names = NEW_ARRAY(arena, Text, size);
  Map elements = {};
  for (size_t i = 0; i < size; i++) {
    names[i] =
        border ? words.items[i + corner] : text_format(arena, "%zu", i + (has_last && !has_zero));
    map_insert(arena, &elements, names[i], NULL)->number = i;
  }
  if (!border && !has_zero && !has_last) {
    diagnose_error(diagnostics, "table", NO_SPAN,
                   "cannot tell how the elements are named: from 0, from 1 or otherwise")
        ->hint = "add a header row and column";
    return false;
  }
  uint8_t *cells = arena_reserve(arena, size * size);
  for (size_t cell = 0; cell < size * size; cell++) {
    const Text word = words.items[(cell / size + border) * side + cell % size + border - !corner];
    const MapValue *element = map_find(&elements, word);
    if (!element) {
      diagnose_error(diagnostics, "table", place_of(text, word),
                     "%.*s is not one of the table's %zu elements", TEXT_ARGS(word), size);
      return false;
    }
    cells[cell] = (uint8_t)element->number;
  }
  *cayley = (Cayley){{(uint32_t)size, arena_copy(arena, &cells, sizeof cells)}, names};
  return true;
}

const Certificate *table_proposal(Arena *arena, const Claim *claim, const Json *table,
                                  const char **fault) {
  Json body = json_object(), tables = claim->signature->count == 1 ? json_array() : *table,
       assignments = json_array(), zeros = json_array();
  size_t size = 0;
  if (claim->signature->count == 1)
    json_push(arena, &tables, *table);
  for (size_t i = 0; i < json_length(&tables); i++)
    size = MAX(size, json_length(json_at(&tables, i)));
  for (uint32_t i = 0; i < claim->goals->variable_count; i++)
    json_push(arena, &zeros, json_integer(arena, 0));
  json_push(arena, &assignments, zeros);
  json_set(arena, &body, "size", json_integer(arena, (int64_t)size));
  json_set(arena, &body, "tables", tables);
  json_set(arena, &body, "assignments", assignments);
  const void *read = table_kind.read(arena, claim, &body);
  Budget budget = {.tick_limit = 10 * TICKS_PER_SECOND};
  const Certificate *turned =
      read ? kernel_retarget(&(Check){arena, &budget, NULL},
                             certificate_new(arena, &table_kind, *claim, read), claim)
           : NULL;
  *fault = read ? "the table breaks a hypothesis, or obeys the goal"
                : "a table is a square array of the numbers from 0 to its size less one";
  return turned;
}
