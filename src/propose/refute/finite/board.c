// Propagation in partly filled tables.
#include "propose/refute/finite/board.h"

enum {
  MOST_INSTANCES = 1 << 24,
};

static Elements only(int32_t element) {
  return (Elements)1 << element;
}

// Leaves the cell only those of its candidates that are allowed.
static inline bool narrow(Board *board, int32_t cell, Elements allowed) {
  const Elements before = board->candidates[cell], after = before & allowed;
  if (after == before)
    return true;
  if (!after) {
    board->cells[cell].conflicts += board->conflict_weight;
    return false;
  }
  vec_push(board->arena, &board->changes, (Change){cell, before});
  board->candidates[cell] = after;
  if ((after & (after - 1)) == 0) {
    board->values[cell] = __builtin_ctzll(after);
    board->filled[board->filled_count++] = cell;
  }
  return true;
}

static inline void watch(Board *board, int32_t cell, uint32_t clause, uint32_t values) {
  CellState *state = &board->cells[cell];
  vec_push(board->arena, &board->watches, (Watch){state->first_watch, cell, clause, values});
  state->first_watch = (uint32_t)board->watches.count - 1;
  state->watch_count++;
}

static inline void evaluate(Board *board, const Clause *clause, uint32_t values) {
  int32_t *restrict registers = board->registers.items, *restrict looked_up =
                                                            board->looked_up.items;
  const int32_t size = (int32_t)board->layout.size, *cell_values = board->values;
  const uint32_t bits = board->value_bits, first = clause_first_result(clause);
  for (uint32_t i = 1; i < first; i++, values >>= bits)
    registers[i] = (int32_t)(values & ((1U << bits) - 1));
  const Lookup *lookups = clause->lookups.items;
  for (size_t i = 0, count = clause->lookups.count; i < count; i++) {
    const int32_t left = registers[lookups[i].left], right = registers[lookups[i].right];
    const int32_t cell = (left | right) < 0 ? NO_CELL : lookups[i].base + left * size + right;
    looked_up[first + i] = cell;
    registers[first + i] = cell_values[cell];
  }
}

// The values of one argument for which the cells `first`, `first + stride`, ... may be `wanted`.
static inline Elements arguments_giving(const Board *board, int32_t first, int32_t stride,
                                        Elements wanted) {
  Elements arguments = 0;
  const Elements *candidates = board->candidates + first;
  for (uint32_t i = 0; i < board->layout.size; i++, candidates += stride)
    arguments |= (Elements)((*candidates & wanted) != 0) << i;
  return arguments;
}

// Goes down from an empty register to an empty cell that it needs. If the register's value must be
// among `*wanted`, the cell's must be among what `*wanted` becomes.
static inline int32_t descend(const Board *board, const Clause *clause, uint32_t from,
                              Elements *wanted) {
  const int32_t size = (int32_t)board->layout.size, *registers = board->registers.items;
  while (board->looked_up.items[from] == NO_CELL) {
    const Lookup *lookup = &clause->lookups.items[from - clause_first_result(clause)];
    const int32_t left = registers[lookup->left], right = registers[lookup->right];
    from = left == EMPTY ? lookup->left : lookup->right;
    if (*wanted == board->everything)
      continue;
    if (left != EMPTY)
      *wanted = arguments_giving(board, lookup->base + left * size, 1, *wanted);
    else if (right != EMPTY && !lookup->left_is_joined)
      *wanted = arguments_giving(board, lookup->base + right, size, *wanted);
    else if (lookup->left == lookup->right)
      *wanted = arguments_giving(board, lookup->base, size + 1, *wanted);
    else
      *wanted = board->everything;
  }
  return board->looked_up.items[from];
}

// Draws what follows from an evaluated literal that must hold, and has an empty side.
static inline bool enforce(Board *board, uint32_t number, uint32_t values, Literal literal) {
  const Clause *clause = &board->clauses.items[number];
  const int32_t *registers = board->registers.items, *looked_up = board->looked_up.items;
  const bool left_first = registers[literal.left] == EMPTY &&
                          (registers[literal.right] != EMPTY || looked_up[literal.left] == NO_CELL);
  const uint32_t side = left_first ? literal.left : literal.right;
  const uint32_t other = left_first ? literal.right : literal.left;
  const bool is_top = looked_up[side] != NO_CELL;
  Elements wanted = board->everything;
  if (registers[other] != EMPTY) {
    wanted = literal.wants_equal ? only(registers[other]) : wanted & ~only(registers[other]);
    if (is_top)
      return narrow(board, looked_up[side], wanted);
  } else if (is_top) {
    if (looked_up[side] == looked_up[other])
      return literal.wants_equal;
    watch(board, looked_up[side], number, values);
    watch(board, looked_up[other], number, values);
    return true;
  }
  const int32_t cell = descend(board, clause, side, &wanted);
  watch(board, cell, number, values);
  return narrow(board, cell, wanted);
}

// Looks at one instance of a clause.
static inline bool visit(Board *board, uint32_t number, uint32_t values) {
  const Clause *clause = &board->clauses.items[number];
  const int32_t *registers = board->registers.items;
  evaluate(board, clause, values);
  const Literal *undecided = NULL;
  uint32_t undecided_count = 0;
  VEC_EACH (literal, clause->literals) {
    const int32_t left = registers[literal->left], right = registers[literal->right];
    if ((left | right) < 0) {
      undecided = undecided ? undecided : literal;
      undecided_count++;
    } else if ((left == right) == literal->wants_equal) {
      return true;
    }
  }
  if (!undecided)
    return false;
  if (undecided_count == 1)
    return enforce(board, number, values, *undecided);
  Elements wanted = board->everything;
  const uint32_t side = registers[undecided->left] == EMPTY ? undecided->left : undecided->right;
  watch(board, descend(board, clause, side, &wanted), number, values);
  return true;
}

// Blames the cells that the last visited instance read.
static void blame(Board *board, const Clause *clause) {
  const int32_t *looked_up = board->looked_up.items + clause_first_result(clause);
  for (size_t i = 0; i < clause->lookups.count; i++)
    if (looked_up[i] != NO_CELL && looked_up[i] < board->layout.open_count)
      board->cells[looked_up[i]].conflicts += board->conflict_weight;
}

static bool clear_lines(Board *board, int32_t cell) {
  const CellState *state = &board->cells[cell];
  const Elements others = ~only(board->values[cell]);
  for (const Line *line = state->lines; line < state->lines + state->line_count; line++)
    for (int32_t i = 0, peer = line->first; i < (int32_t)board->layout.size;
         i++, peer += line->stride)
      if (peer != cell && !narrow(board, peer, others))
        return false;
  return true;
}

// An element that only one cell of a line can hold goes there.
static bool place_in_line(Board *board, Line line) {
  const int32_t end = line.first + (int32_t)board->layout.size * line.stride;
  Elements once = 0, twice = 0;
  for (int32_t cell = line.first; cell < end; cell += line.stride) {
    twice |= once & board->candidates[cell];
    once |= board->candidates[cell];
  }
  if (once != board->everything)
    return false;
  for (int32_t cell = line.first; once != twice && cell < end; cell += line.stride) {
    const Elements forced = board->candidates[cell] & ~twice;
    if (forced && !narrow(board, cell, forced & -forced))
      return false;
  }
  return true;
}

static uint64_t visit_ticks(const Clause *clause) {
  return 2 + clause->lookups.count / 4;
}

static bool wake(Board *board, int32_t cell) {
  uint64_t ticks = 1 + board->cells[cell].line_count * board->layout.size / 4;
  bool consistent = clear_lines(board, cell);
  for (uint32_t next = board->cells[cell].first_watch; next && consistent;) {
    const Watch watcher = board->watches.items[next];
    const Clause *clause = &board->clauses.items[watcher.clause];
    consistent = visit(board, watcher.clause, watcher.values);
    if (!consistent)
      blame(board, clause);
    ticks += visit_ticks(clause);
    next = watcher.next;
  }
  return budget_spend(board->budget, ticks) && consistent;
}

static bool propagate(Board *board) {
  do {
    while (board->propagated_count < board->filled_count)
      if (!wake(board, board->filled[board->propagated_count++]))
        return false;
    budget_spend(board->budget, board->lines.count * board->layout.size / 6);
    VEC_EACH (line, board->lines)
      if (!place_in_line(board, *line))
        return false;
  } while (board->propagated_count < board->filled_count);
  return budget_hold(board->budget, board->arena->bytes);
}

// Visits every instance of the clause for the first time.
static bool impose(Board *board, uint32_t number) {
  const Clause *clause = &board->clauses.items[number];
  const size_t registers = clause_first_result(clause) + clause->lookups.count;
  vec_reserve(board->arena, &board->registers, registers);
  vec_reserve(board->arena, &board->looked_up, registers);
  board->registers.items[0] = 0;
  const uint32_t bits = board->value_bits, digit = (1U << bits) - 1, last = board->layout.size - 1;
  for (uint32_t values = 0, turned;;) {
    if (!budget_spend(board->budget, visit_ticks(clause)) || !visit(board, number, values))
      return false;
    for (turned = 0; turned < clause->variable_count && (values >> turned * bits & digit) == last;)
      values &= ~(digit << turned++ * bits);
    if (turned == clause->variable_count)
      break;
    values += 1U << turned * bits;
  }
  return true;
}

static bool impose_from(Board *board, size_t first) {
  for (size_t number = first; number < board->clauses.count; number++)
    if (!impose(board, (uint32_t)number) || !propagate(board))
      return false;
  return true;
}

bool board_impose_laws(Board *board) {
  return impose_from(board, 0);
}

bool board_deny_goal(Board *board, const Law *goal) {
  board->clauses.count = board->law_count;
  if (goal)
    clauses_deny_goal(board->arena, &board->layout, goal, &board->clauses);
  return impose_from(board, board->law_count);
}

bool board_fill(Board *board, int32_t cell, uint32_t value) {
  return narrow(board, cell, only((int32_t)value)) && propagate(board);
}

Mark board_mark(const Board *board) {
  return (Mark){board->watches.count, board->changes.count, board->filled_count};
}

void board_undo(Board *board, Mark mark) {
  while (board->watches.count > mark.watches) {
    const Watch watcher = vec_pop(&board->watches);
    board->cells[watcher.cell].first_watch = watcher.next;
    board->cells[watcher.cell].watch_count--;
  }
  while (board->changes.count > mark.changes) {
    const Change change = vec_pop(&board->changes);
    board->candidates[change.cell] = change.before;
    board->values[change.cell] = EMPTY;
  }
  board->filled_count = board->propagated_count = mark.filled;
}

int32_t board_goal_cell(Board *board) {
  for (size_t number = board->law_count; number < board->clauses.count; number++) {
    const Clause *clause = &board->clauses.items[number];
    evaluate(board, clause, 0);
    const uint32_t first = clause_first_result(clause);
    for (size_t i = first; i < first + clause->lookups.count; i++)
      if (board->registers.items[i] == EMPTY)
        return board->looked_up.items[i];
  }
  return NO_CELL;
}

size_t board_instance_count(const Theory *theory, uint32_t size) {
  if (size > LARGEST_BOARD_SIZE || !tables_fit(theory->signature, size))
    return SIZE_MAX;
  size_t total = 0;
  VEC_EACH (law, theory->laws) {
    size_t count = 1;
    for (uint32_t i = 0; i < law->variable_count && count <= MOST_INSTANCES; i++)
      count *= size;
    total += count;
  }
  return total <= MOST_INSTANCES ? total : SIZE_MAX;
}

static void add_line(Board *board, int32_t first, int32_t stride) {
  const Line line = {first, stride};
  vec_push(board->arena, &board->lines, line);
  for (int32_t i = 0; i < (int32_t)board->layout.size; i++) {
    CellState *state = &board->cells[first + i * stride];
    state->lines[state->line_count++] = line;
  }
}

static void lay_table(Board *board, int32_t base, uint32_t arity, Permuting permuting) {
  const int32_t size = (int32_t)board->layout.size;
  const int32_t count = (int32_t)table_cell_count(board->layout.size, arity);
  CellState *cells = board->cells + base;
  for (int32_t cell = 0; arity > 0 && cell < count; cell++)
    cells[cell].reach = (uint8_t)MAX(cell % size + 1, cells[cell / size].reach);
  for (int32_t row = 0; permuting.rows && row < count; row += size)
    add_line(board, base + row, 1);
  for (int32_t column = 0; permuting.columns && column < size; column++)
    add_line(board, base + column, size);
  if (permuting.diagonal)
    add_line(board, base, size + 1);
}

void board_start(Board *board, Arena *arena, Budget *budget, const Theory *theory, uint32_t size,
                 uint32_t goal_variables) {
  const Layout layout = layout_new(arena, theory->signature, size, goal_variables);
  *board = (Board){
      arena,
      budget,
      theory->signature,
      layout,
      .value_bits = size > 1 ? (uint32_t)(32 - __builtin_clz(size - 1)) : 0,
      .everything = ~(Elements)0 >> (LARGEST_BOARD_SIZE - size),
      .law_count = theory->laws.count,
      .values = NEW_ARRAY(arena, int32_t, layout.total_count + 1) + 1,
      .candidates = NEW_ARRAY(arena, Elements, layout.open_count),
      .cells = NEW_ARRAY(arena, CellState, layout.open_count),
      .filled = NEW_ARRAY(arena, int32_t, layout.open_count),
      .conflict_weight = 1,
  };
  board->values[NO_CELL] = EMPTY;
  for (int32_t cell = 0; cell < layout.open_count; cell++) {
    board->values[cell] = size > 1 ? EMPTY : 0;
    board->candidates[cell] = board->everything;
  }
  for (int32_t cell = layout.open_count; cell < layout.total_count; cell++)
    board->values[cell] = cell - layout.open_count;
  for (size_t symbol = 0; symbol < theory->signature->count; symbol++)
    lay_table(board, layout.symbols[symbol], theory->signature->items[symbol].arity,
              theory->permuting[symbol]);
  VEC_EACH (law, theory->laws)
    vec_push(arena, &board->clauses, clause_of_law(arena, &layout, law));
  vec_reserve(arena, &board->watches, 2 * board_instance_count(theory, size) + 1);
  board->watches.count = 1; // place 0 ends every list
  budget_spend(budget, (uint64_t)layout.total_count);
}
