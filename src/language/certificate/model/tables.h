// A finite algebra, given by the table of each operation.
#pragma once

#include "language/certificate/model/interpretation.h"
#include "support/base/budget.h"

enum {
  LARGEST_TABLE_SIZE = 256,
  LARGEST_TABLE_CELLS = 1 << 20, // of all operations together
};

typedef struct {
  uint32_t size; // the elements are 0 to size − 1
  // For each symbol of the signature, its values with the last argument running fastest:
  // x ◇ y is cells[0][x * size + y].
  const uint8_t *const *cells;
} Tables;

// size^arity. Exact for an operation of tables that fit, and otherwise past LARGEST_TABLE_CELLS.
size_t table_cell_count(uint32_t size, uint32_t arity);
// Whether tables of this size over the signature are within the limits.
bool tables_fit(const Signature *signature, uint32_t size);

// Borrows `tables`.
Interpretation tables_interpretation(const Tables *tables);
// The tables of a model whose elements are 0 to size − 1, which must fit.
Tables tables_of(Arena *arena, const Signature *signature, const Interpretation *meaning,
                 uint32_t size);
Tables tables_copy(Arena *arena, const Signature *signature, const Tables *tables);
Tables tables_mirror(Arena *arena, const Signature *signature, const Tables *tables);

// Cayley tables, in whole lines indented by four spaces.
void tables_write(Buffer *out, const Signature *signature, const Tables *tables);
// One operation as arrays nested as deep as its arity, with `first` added to each value.
Json table_to_json(Arena *arena, const Signature *signature, const Tables *tables, uint32_t symbol,
                   int first);
// Adds `size` to an answer, and `table` for a magma or else `operations`.
void tables_detail(Arena *arena, const Signature *signature, const Tables *tables, Json *answer);

// Judging laws, many assignments at a time

enum {
  JUDGE_LANES = 256,
  JUDGE_COLUMNS = 8, // 2^8 lanes hold no more variables than this
};

// Set up by judge_start; the fields are private.
typedef struct {
  const Tables *tables;
  size_t shuffled_symbol; // looked up by vector instructions, or SIZE_MAX
  uint8_t shuffled_cells[JUDGE_LANES];
  uint32_t column_count;
  uint8_t columns[JUDGE_COLUMNS][JUDGE_LANES];
} Judge;

// Borrows `tables`, whose cells must all be elements.
void judge_start(Judge *judge, const Signature *signature, const Tables *tables);
// Looks through every assignment for one under which the law fails, and leaves it in `values`, one
// for each variable. False if there is none, or if the budget ended first.
bool judge_breaks(Judge *judge, const Law *law, Budget *budget, int64_t *values);
