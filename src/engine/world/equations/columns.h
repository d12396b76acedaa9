// Problems as the rows of a CSV or TSV table, read by libcsv.
#pragma once

#include "support/json/json.h"

typedef struct {
  char separator;
  Json names; // an array, in lower case
} Columns;

// False unless the line is a header that names a goal's column.
bool columns_read_header(Arena *arena, Text line, Columns *columns);
// The row as an object of the cells that are not empty, with their offsets. NULL on an error.
const Json *columns_read_row(Arena *arena, const Columns *columns, Text row,
                             Diagnostics *diagnostics);
