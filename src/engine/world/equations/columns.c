// Cutting a row into cells.
#include "engine/world/equations/columns.h"

#include "engine/world/equations/problem.h"

#include <csv.h>
#include <ctype.h>

typedef struct {
  Arena *arena;
  Text row;
  size_t searched;
  Json cells;
} Row;

static void add_cell(void *bytes, size_t size, void *context) {
  Row *row = context;
  Json cell = json_text(text_copy(row->arena, (Text){bytes, size}));
  // libcsv does not say where a cell was.
  const Text rest = text_from(row->row, row->searched);
  const size_t found = text_find(rest, cell.text.data);
  cell.offset = (uint32_t)(row->searched + (found < rest.size ? found : 0));
  row->searched = cell.offset + (found < rest.size ? size : 0);
  json_push(row->arena, &row->cells, cell);
}

static Json cells_of(Arena *arena, Text text, char separator) {
  Row row = {arena, text, 0, json_array()};
  struct csv_parser parser;
  csv_init(&parser, 0);
  csv_set_delim(&parser, (unsigned char)separator);
  csv_parse(&parser, text.data, text.size, add_cell, NULL, &row);
  csv_fini(&parser, add_cell, NULL, &row);
  csv_free(&parser);
  return row.cells;
}

bool columns_read_header(Arena *arena, Text line, Columns *columns) {
  if (text_contains(line, "=") || text_contains(line, "{"))
    return false;
  Buffer lower = {.arena = arena};
  for (size_t i = 0; i < line.size; i++)
    buffer_add_byte(&lower, (char)tolower((unsigned char)line.data[i]));
  for (const char *separator = "\t,;"; *separator; separator++) {
    const Json names = cells_of(arena, buffer_text(&lower), *separator);
    for (size_t i = 0; names.count > 1 && i < names.count; i++)
      if (problem_names_goal(names.items[i].text)) {
        *columns = (Columns){*separator, names};
        return true;
      }
  }
  return false;
}

const Json *columns_read_row(Arena *arena, const Columns *columns, Text row,
                             Diagnostics *diagnostics) {
  const Json cells = cells_of(arena, row, columns->separator);
  Json *fields = NEW(arena, Json);
  *fields = json_object();
  for (size_t i = 0; i < cells.count; i++) {
    if (cells.items[i].text.size == 0)
      continue;
    if (i >= columns->names.count) {
      diagnose_error(diagnostics, "syntax", (Span){cells.items[i].offset, 1},
                     "this row has more cells than the header's %u", columns->names.count)
          ->hint = "put double quotes around a cell that holds the separator";
      return NULL;
    }
    json_set(arena, fields, columns->names.items[i].text.data, cells.items[i]);
  }
  return fields;
}
