// Choosing cells and values, and backtracking.
#include "propose/refute/finite/table_search.h"

#include "propose/refute/finite/board.h"
#include "support/base/random.h"

#define CONFLICT_GROWTH 1.1f
#define HEAVIEST_CONFLICT 1e20f

typedef struct {
  int32_t cell;
  Elements untried;
  uint32_t mentioned; // how many elements the earlier choices and this cell's arguments mention
  bool is_for_goal;
  Mark mark;
} Choice;

struct TableSearch {
  Board board;
  bool is_possible; // the laws alone are not contradictory
  Mark root;
  bool is_random;
  Random random;
  VEC(Choice) choices;
  uint32_t mentioned;
  bool at_dead_end;
  Tables tables;
  uint8_t *cells; // of `tables`
};

uint64_t table_search_cost(const Theory *theory, uint32_t size) {
  const size_t instances = board_instance_count(theory, size);
  return instances == SIZE_MAX ? UINT64_MAX : 4 * instances;
}

TableSearch *table_search_new(Arena *arena, Budget *budget, const Theory *theory, uint32_t size,
                              uint32_t goal_variables) {
  TableSearch *search = NEW(arena, TableSearch);
  Board *board = &search->board;
  board_start(board, arena, budget, theory, size, goal_variables);
  search->is_possible = board_impose_laws(board);
  search->at_dead_end = !search->is_possible;
  search->root = board_mark(board);
  search->cells = NEW_ARRAY(arena, uint8_t, board->layout.goal_values);
  const uint8_t **operations = NEW_ARRAY(arena, const uint8_t *, theory->signature->count);
  for (size_t symbol = 0; symbol < theory->signature->count; symbol++)
    operations[symbol] = search->cells + board->layout.symbols[symbol];
  search->tables = (Tables){size, operations};
  return search;
}

void table_search_restart(TableSearch *search, const Law *goal, uint64_t seed) {
  board_undo(&search->board, search->root);
  search->choices.count = 0;
  search->mentioned = 0;
  search->is_random = seed != 0;
  search->random = (Random){seed};
  search->at_dead_end = !search->is_possible || !board_deny_goal(&search->board, goal);
}

// Of the empty cells that mention the fewest new elements, the most constrained.
static int32_t hardest_cell(const TableSearch *search) {
  const Board *board = &search->board;
  int32_t best = NO_CELL;
  uint32_t best_reach = UINT32_MAX;
  float best_score = 0;
  const float unit = board->conflict_weight;
  for (int32_t cell = 0; cell < board->layout.goal_values; cell++) {
    if (board->values[cell] != EMPTY)
      continue;
    const CellState *state = &board->cells[cell];
    const uint32_t reach = MAX(state->reach, search->mentioned);
    if (reach > best_reach)
      continue;
    const float score = (state->conflicts + unit) /
                        (float)(__builtin_popcountll(board->candidates[cell]) * (1 + state->reach));
    if (reach < best_reach || score > best_score) {
      best = cell;
      best_reach = reach;
      best_score = score;
    }
  }
  budget_spend(board->budget, 2 + (uint64_t)board->layout.goal_values / 6);
  return best;
}

// False if the tables are full.
static bool open_choice(TableSearch *search) {
  Board *board = &search->board;
  const bool goal_pending = search->choices.count == 0 || vec_last(&search->choices).is_for_goal;
  const int32_t goal_cell = goal_pending ? board_goal_cell(board) : NO_CELL;
  const int32_t cell = goal_cell != NO_CELL ? goal_cell : hardest_cell(search);
  if (cell == NO_CELL)
    return false;
  const uint32_t mentioned = MAX(search->mentioned, board->cells[cell].reach);
  const Elements known =
      mentioned < LARGEST_BOARD_SIZE ? ((Elements)1 << mentioned) - 1 : ~(Elements)0;
  const Elements fresh = board->candidates[cell] & ~known;
  const Choice choice = {cell, (board->candidates[cell] & known) | (fresh & -fresh), mentioned,
                         goal_cell != NO_CELL, board_mark(board)};
  vec_push(board->arena, &search->choices, choice);
  return true;
}

static uint32_t take_value(TableSearch *search, Choice *choice) {
  Elements rest = choice->untried;
  const uint32_t count = (uint32_t)__builtin_popcountll(rest);
  uint32_t skipped = search->is_random ? random_below(&search->random, count) : 0;
  if (rest >> choice->mentioned && random_below(&search->random, 2))
    skipped = count - 1;
  while (skipped--)
    rest &= rest - 1;
  choice->untried &= ~(rest & -rest);
  return (uint32_t)__builtin_ctzll(rest);
}

static void note_conflict(Board *board) {
  board->conflict_weight *= CONFLICT_GROWTH;
  if (board->conflict_weight < HEAVIEST_CONFLICT)
    return;
  for (int32_t cell = 0; cell < board->layout.open_count; cell++)
    board->cells[cell].conflicts /= board->conflict_weight;
  board->conflict_weight = 1;
}

TableStep table_search_next(TableSearch *search, uint64_t conflict_limit) {
  Board *board = &search->board;
  for (uint64_t conflicts = 0; conflicts < conflict_limit && board->budget->state == BUDGET_LEFT;) {
    if (!search->at_dead_end && !open_choice(search)) {
      for (int32_t cell = 0; cell < board->layout.goal_values; cell++)
        search->cells[cell] = (uint8_t)board->values[cell];
      search->at_dead_end = true;
      return STEP_FOUND;
    }
    while (search->choices.count && !vec_last(&search->choices).untried)
      search->choices.count--;
    if (search->choices.count == 0)
      return STEP_EXHAUSTED;
    Choice *choice = &vec_last(&search->choices);
    board_undo(board, choice->mark);
    const uint32_t value = take_value(search, choice);
    search->mentioned = MAX(choice->mentioned, value + 1);
    search->at_dead_end = !board_fill(board, choice->cell, value);
    if (search->at_dead_end) {
      note_conflict(board);
      conflicts++;
    }
  }
  return STEP_PAUSED;
}

const Tables *table_search_tables(const TableSearch *search) {
  return &search->tables;
}
