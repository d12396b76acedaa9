// Partly filled tables, and what the laws force in them. Each ground instance of a law waits at
// one empty cell that it needs, and is looked at again when that cell is filled.
#pragma once

#include "language/certificate/model/tables.h"
#include "propose/refute/finite/clause.h"
#include "propose/refute/finite/theory.h"

enum {
  LARGEST_BOARD_SIZE = 64,
  NO_CELL = -1,
  EMPTY = -1,
};

typedef uint64_t Elements; // a set

typedef struct {
  uint32_t next; // in its cell's list; 0 ends it
  int32_t cell;
  uint32_t clause;
  uint32_t values; // of the variables, `value_bits` each
} Watch;

typedef struct {
  int32_t cell;
  Elements before;
} Change;

// Cells that hold each element once.
typedef struct {
  int32_t first;
  int32_t stride;
} Line;

enum {
  LINES_PER_CELL = 3
};

typedef struct {
  uint32_t first_watch;
  uint32_t watch_count;
  float conflicts; // that its instances have run into, with the recent ones weighing more
  uint8_t reach;   // one more than its greatest argument
  uint8_t line_count;
  Line lines[LINES_PER_CELL];
} CellState;

typedef struct {
  Arena *arena;
  Budget *budget;
  const Signature *signature;
  Layout layout;
  uint32_t value_bits;
  Elements everything;
  Clauses clauses; // of the theory, then of the goal
  size_t law_count;
  VEC(Line) lines;

  int32_t *values; // by cell, and EMPTY at NO_CELL
  Elements *candidates;
  CellState *cells;
  VEC(Watch) watches;
  VEC(Change) changes;
  int32_t *filled; // in order
  uint32_t filled_count;
  uint32_t propagated_count;

  VEC(int32_t) registers;
  VEC(int32_t) looked_up; // for each register, the cell that it was read from
  float conflict_weight;
} Board;

typedef struct {
  size_t watches;
  size_t changes;
  uint32_t filled;
} Mark;

// The ground instances of the theory at this size, or SIZE_MAX if they or the tables are too many.
size_t board_instance_count(const Theory *theory, uint32_t size);

// Lays out empty tables, whose instance count must be within the limit.
void board_start(Board *board, Arena *arena, Budget *budget, const Theory *theory, uint32_t size,
                 uint32_t goal_variables);

// Each of these adds a demand, and draws its consequences. False at a contradiction, or once the
// budget has ended; then undo to an earlier mark.
bool board_impose_laws(Board *board);
bool board_deny_goal(Board *board, const Law *goal); // replaces the last goal, which must be undone
bool board_fill(Board *board, int32_t cell, uint32_t value);

Mark board_mark(const Board *board);
void board_undo(Board *board, Mark mark);

// An empty cell that evaluating the goal needs next, or NO_CELL.
int32_t board_goal_cell(Board *board);
