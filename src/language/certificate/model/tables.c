// Making and writing the tables of a finite algebra.
#include "language/certificate/model/tables.h"

#include "support/base/utf8.h"

size_t table_cell_count(uint32_t size, uint32_t arity) {
  size_t count = 1;
  for (uint32_t i = 0; i < arity && count <= LARGEST_TABLE_CELLS; i++)
    count *= size;
  return count;
}

bool tables_fit(const Signature *signature, uint32_t size) {
  if (size < 1 || size > LARGEST_TABLE_SIZE || !signature_is_interpretable(signature))
    return false;
  size_t cells = 0;
  VEC_EACH (symbol, *signature)
    cells += table_cell_count(size, symbol->arity);
  return cells <= LARGEST_TABLE_CELLS;
}

static bool look_up(const void *model, uint32_t symbol, uint32_t arity, const int64_t *arguments,
                    int64_t *value) {
  const Tables *tables = model;
  size_t cell = 0;
  for (uint32_t i = 0; i < arity; i++)
    cell = cell * tables->size + (size_t)arguments[i];
  *value = tables->cells[symbol][cell];
  return true;
}

static bool look_up_mirrored(const void *model, uint32_t symbol, uint32_t arity,
                             const int64_t *arguments, int64_t *value) {
  int64_t reversed[LARGEST_ARITY];
  for (uint32_t i = 0; i < arity; i++)
    reversed[i] = arguments[arity - 1 - i];
  return look_up(model, symbol, arity, reversed, value);
}

Interpretation tables_interpretation(const Tables *tables) {
  return (Interpretation){tables, look_up};
}

Tables tables_of(Arena *arena, const Signature *signature, const Interpretation *meaning,
                 uint32_t size) {
  const uint8_t **operations = NEW_ARRAY(arena, const uint8_t *, signature->count);
  for (uint32_t symbol = 0; symbol < signature->count; symbol++) {
    const uint32_t arity = signature->items[symbol].arity;
    const size_t count = table_cell_count(size, arity);
    uint8_t *cells = arena_reserve(arena, count);
    int64_t arguments[LARGEST_ARITY] = {}, value = 0;
    for (size_t cell = 0; cell < count; cell++) {
      meaning->apply(meaning->model, symbol, arity, arguments, &value);
      cells[cell] = (uint8_t)value;
      for (uint32_t i = arity; i-- > 0 && ++arguments[i] == size;)
        arguments[i] = 0;
    }
    operations[symbol] = cells;
  }
  return (Tables){size, operations};
}

Tables tables_copy(Arena *arena, const Signature *signature, const Tables *tables) {
  return tables_of(arena, signature, &(Interpretation){tables, look_up}, tables->size);
}

Tables tables_mirror(Arena *arena, const Signature *signature, const Tables *tables) {
  return tables_of(arena, signature, &(Interpretation){tables, look_up_mirrored}, tables->size);
}

static int digit_count(uint32_t number) {
  return number < 10 ? 1 : 1 + digit_count(number / 10);
}

// Each row is labelled with all the arguments but the last, which the columns run through.
static void write_table(Buffer *out, const Symbol *symbol, uint32_t size, const uint8_t *cells) {
  const int width = digit_count(size - 1);
  const size_t name_width = utf8_width(text_of(symbol->name));
  const size_t label_width = (symbol->arity - 1) * (size_t)(width + 1);
  const size_t margin = MAX(name_width + 1, label_width);
  buffer_printf(out, "    %*s%s |", (int)(margin - name_width - 1), "", symbol->name);
  for (uint32_t column = 0; column < size; column++)
    buffer_printf(out, " %*u", width, column);
  buffer_add_string(out, "\n    ");
  buffer_add_repeated(out, '-', margin);
  buffer_add_byte(out, '+');
  buffer_add_repeated(out, '-', size * (size_t)(width + 1));
  const size_t rows = table_cell_count(size, symbol->arity - 1);
  for (size_t row = 0; row < rows; row++) {
    buffer_printf(out, "\n    %*s", (int)(margin - label_width), "");
    for (uint32_t later = symbol->arity - 1; later-- > 0;)
      buffer_printf(out, "%*zu ", width, row / table_cell_count(size, later) % size);
    buffer_add_byte(out, '|');
    for (uint32_t column = 0; column < size; column++)
      buffer_printf(out, " %*u", width, cells[row * size + column]);
  }
  buffer_add_byte(out, '\n');
}

void tables_write(Buffer *out, const Signature *signature, const Tables *tables) {
  bool written = false;
  for (size_t i = 0; i < signature->count; i++)
    if (signature->items[i].arity == 0) {
      buffer_printf(out, "    %s is %u\n", signature->items[i].name, tables->cells[i][0]);
      written = true;
    }
  for (size_t i = 0; i < signature->count; i++)
    if (signature->items[i].arity > 0) {
      buffer_add_string(out, written ? "\n" : "");
      write_table(out, &signature->items[i], tables->size, tables->cells[i]);
      written = true;
    }
}

static Json nest(Arena *arena, const uint8_t *cells, uint32_t size, uint32_t arity, int first) {
  if (arity == 0)
    return json_integer(arena, *cells + first);
  Json array = json_array();
  const size_t stride = table_cell_count(size, arity - 1);
  for (uint32_t i = 0; i < size; i++)
    json_push(arena, &array, nest(arena, cells + i * stride, size, arity - 1, first));
  return array;
}

Json table_to_json(Arena *arena, const Signature *signature, const Tables *tables, uint32_t symbol,
                   int first) {
  return nest(arena, tables->cells[symbol], tables->size, signature->items[symbol].arity, first);
}

void tables_detail(Arena *arena, const Signature *signature, const Tables *tables, Json *answer) {
  json_set(arena, answer, "size", json_integer(arena, tables->size));
  if (signature_is_magma(signature)) {
    json_set(arena, answer, "table", table_to_json(arena, signature, tables, 0, 0));
    return;
  }
  Json operations = json_array();
  for (uint32_t symbol = 0; symbol < signature->count; symbol++) {
    Json operation = json_object();
    json_set(arena, &operation, "name", json_string(signature->items[symbol].name));
    json_set(arena, &operation, "arity", json_integer(arena, signature->items[symbol].arity));
    json_set(arena, &operation, "table", table_to_json(arena, signature, tables, symbol, 0));
    json_push(arena, &operations, operation);
  }
  json_set(arena, answer, "operations", operations);
}
