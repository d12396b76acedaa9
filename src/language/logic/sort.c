// Making, comparing and showing sorts.
#include "language/logic/sort.h"

#include <stdlib.h>

const Sort ANY_SORT = {.kind = SORT_ANY, .name = {"Json", sizeof "Json" - 1}};
const Sort BOOL_SORT = {.kind = SORT_BOOL, .name = {"Bool", sizeof "Bool" - 1}};
const Sort INT_SORT = {.kind = SORT_INT, .name = {"Int", sizeof "Int" - 1}};
const Sort REAL_SORT = {.kind = SORT_REAL, .name = {"Real", sizeof "Real" - 1}};
const Sort STRING_SORT = {.kind = SORT_STRING, .name = {"String", sizeof "String" - 1}};

static const Sort *keep(Arena *arena, Sort sort) {
  return arena_copy(arena, &sort, sizeof sort);
}

const Sort *sort_named(Arena *arena, Text name) {
  static const Sort *const PRIMITIVES[] = {&ANY_SORT, &BOOL_SORT, &INT_SORT, &REAL_SORT,
                                           &STRING_SORT};
  for (size_t i = 0; i < COUNT_OF(PRIMITIVES); i++)
    if (text_equal(PRIMITIVES[i]->name, name))
      return PRIMITIVES[i];
  return keep(arena, (Sort){.kind = SORT_NAMED, .name = name});
}

const Sort *sort_bits(Arena *arena, uint32_t width) {
  return keep(arena, (Sort){.kind = SORT_BITS, .width = width});
}

const Sort *sort_collection(Arena *arena, SortKind kind, const Sort *element) {
  return sort_compound(arena, kind, arena_copy(arena, &element, sizeof element), 1);
}

const Sort *sort_compound(Arena *arena, SortKind kind, const Sort *const *parts, size_t count) {
  return keep(arena, (Sort){.kind = kind, .parts = parts, .count = count});
}

static int compare_texts(const void *a, const void *b) {
  return text_compare(*(const Text *)a, *(const Text *)b);
}

static const Text *find_field(const Text *fields, size_t count, Text field) {
  return count ? bsearch(&field, fields, count, sizeof field, compare_texts) : NULL;
}

const Sort *sort_record(Arena *arena, const Text *fields, const Sort *const *parts, size_t count) {
  Text *ordered = NEW_ARRAY(arena, Text, count);
  const Sort **sorts = NEW_ARRAY(arena, const Sort *, count);
  for (size_t i = 0; i < count; i++)
    ordered[i] = fields[i];
  qsort(ordered, count, sizeof *ordered, compare_texts);
  for (size_t i = 0; i < count; i++)
    sorts[find_field(ordered, count, fields[i]) - ordered] = parts[i];
  return keep(arena,
              (Sort){.kind = SORT_RECORD, .fields = ordered, .parts = sorts, .count = count});
}

const Sort *sort_field(const Sort *record, Text field) {
  const Text *found = find_field(record->fields, record->count, field);
  return found ? record->parts[found - record->fields] : NULL;
}

const Sort *sort_resolve(const Sort *sort) {
  while (sort->kind == SORT_UNKNOWN && *sort->solution)
    sort = *sort->solution;
  return sort;
}

bool sort_equal(const Sort *a, const Sort *b) {
  a = sort_resolve(a);
  b = sort_resolve(b);
  if (a == b)
    return true;
  if (a->kind != b->kind || a->width != b->width || a->count != b->count ||
      !text_equal(a->name, b->name))
    return false;
  for (size_t i = 0; i < a->count; i++)
    if ((a->fields && !text_equal(a->fields[i], b->fields[i])) ||
        !sort_equal(a->parts[i], b->parts[i]))
      return false;
  return true;
}

bool sort_is_numeric(const Sort *sort) {
  SortKind kind = sort_resolve(sort)->kind;
  return kind == SORT_INT || kind == SORT_REAL;
}

static void write_sort(Buffer *out, const Sort *sort) {
  static const struct {
    const char *open, *between, *close;
  } FORMS[] = {
      [SORT_ANY] = {"any value", "", ""}, [SORT_BOOL] = {"𝔹", "", ""},
      [SORT_INT] = {"ℤ", "", ""},         [SORT_REAL] = {"ℝ", "", ""},
      [SORT_STRING] = {"𝕊", "", ""},      [SORT_SET] = {"𝒫(", "", ")"},
      [SORT_LIST] = {"List⟨", "", "⟩"},   [SORT_TUPLE] = {"", "×", ""},
      [SORT_RECORD] = {"⟨", ",", "⟩"},    [SORT_FUNCTION] = {"", "→", ""},
      [SORT_UNKNOWN] = {"?", "", ""},
  };
  sort = sort_resolve(sort);
  if (sort->kind == SORT_BITS) {
    buffer_printf(out, "𝔹^%u", sort->width);
    return;
  }
  if (!FORMS[sort->kind].open) {
    buffer_add(out, sort->name);
    return;
  }
  buffer_add_string(out, FORMS[sort->kind].open);
  for (size_t i = 0; i < sort->count; i++) {
    buffer_add_string(out, i ? FORMS[sort->kind].between : "");
    if (sort->fields)
      buffer_printf(out, "%.*s:", TEXT_ARGS(sort->fields[i]));
    write_sort(out, sort->parts[i]);
  }
  buffer_add_string(out, FORMS[sort->kind].close);
}

Text sort_text(Arena *arena, const Sort *sort) {
  Buffer out = {.arena = arena};
  write_sort(&out, sort);
  return buffer_text(&out);
}
