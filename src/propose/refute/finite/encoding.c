// Each cell, and each lookup whose arguments are not known, has one variable for each element.
#include "propose/refute/finite/encoding.h"

#include "propose/refute/finite/theory.h"

#include <limits.h>
#include <math.h>

enum {
  TICKS_PER_CLAUSE = 25,
  BYTES_PER_CLAUSE = 120,
  LEAST_TICKS_PER_CONFLICT = 2000,
  CLAUSES_PER_CONFLICT_TICK = 40, // conflicts cost more in a large problem
  ALWAYS = 1,                     // a variable that is true
  FIRST_CELL = 2,
};

// An element e as -1 - e, or else the first of the variables that say which element it is.
typedef int Value;

static Budget *budget_of(const Encoding *encoding) {
  return encoding->quarry->attempt->budget;
}

static Arena *arena_of(const Encoding *encoding) {
  return encoding->quarry->attempt->arena;
}

static int is(Value value, uint32_t element) {
  if (value < 0)
    return -1 - value == (int)element ? ALWAYS : -ALWAYS;
  return value + (int)element;
}

static void add(Encoding *encoding, int *literals, size_t count) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (literals[i] == ALWAYS)
      return;
    if (literals[i] != -ALWAYS)
      literals[kept++] = literals[i];
  }
  sat_add_clause(encoding->solver, literals, kept);
  encoding->clause_count++;
  budget_of(encoding)->ticks += TICKS_PER_CLAUSE;
}

#define ADD(encoding, ...) add(encoding, (int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

static int new_variables(Encoding *encoding, uint32_t count) {
  encoding->variable_count += (int)count;
  return encoding->variable_count + 1 - (int)count;
}

int encoding_cell(const Encoding *encoding, int32_t cell, uint32_t value) {
  return FIRST_CELL + cell * (int)encoding->layout.size + (int)value;
}

static void exactly_one(Encoding *encoding, int first, int stride) {
  int literals[LARGEST_TABLE_SIZE];
  const int size = (int)encoding->layout.size;
  for (int i = 0; i < size; i++) {
    literals[i] = first + i * stride;
    for (int j = 0; j < i; j++)
      ADD(encoding, -literals[i], -literals[j]);
  }
  add(encoding, literals, (size_t)size);
}

// Makes `result` the value at the cell that `left` and `right` pick.
static void tie(Encoding *encoding, int32_t base, Value left, Value right, Value result) {
  const uint32_t size = encoding->layout.size;
  for (uint32_t a = 0; a < size; a++)
    for (uint32_t b = 0; is(left, a) != -ALWAYS && b < size; b++) {
      if (is(right, b) == -ALWAYS || (left == right && a != b))
        continue;
      const int cell = encoding_cell(encoding, base + (int32_t)(a * size + b), 0);
      if (result < 0)
        ADD(encoding, -is(left, a), -is(right, b), is(cell, (uint32_t)(-1 - result)));
      for (uint32_t c = 0; result > 0 && c < size; c++)
        ADD(encoding, -is(left, a), -is(right, b), -is(cell, c), is(result, c));
    }
}

static Value look_up(Encoding *encoding, int32_t base, Value left, Value right) {
  const uint32_t size = encoding->layout.size;
  if (left < 0 && right < 0)
    return encoding_cell(encoding, base + (-1 - left) * (int)size - 1 - right, 0);
  const int key[] = {base, left, right};
  bool is_new;
  MapValue *result = map_insert(arena_of(encoding), &encoding->results, KEY_OF(key), &is_new);
  if (is_new) {
    result->number = (uint64_t)new_variables(encoding, size);
    exactly_one(encoding, (int)result->number, 1);
    tie(encoding, base, left, right, (Value)result->number);
  }
  return (Value)result->number;
}

static void add_literal(Encoding *encoding, int condition, const Literal *literal,
                        const Value *registers) {
  const Value left = registers[literal->left], right = registers[literal->right];
  for (uint32_t a = 0; a < encoding->layout.size; a++) {
    ADD(encoding, -condition, -is(left, a), literal->wants_equal ? is(right, a) : -is(right, a));
    if (literal->wants_equal)
      ADD(encoding, -condition, is(left, a), -is(right, a));
  }
}

// Encodes the instance whose variables are in the registers, to hold where `condition` does.
static void add_instance(Encoding *encoding, const Clause *clause, int condition,
                         Value *registers) {
  const size_t count = clause->literals.count;
  const uint32_t last = clause_first_result(clause) + (uint32_t)clause->lookups.count - 1;
  const Literal *only = count == 1 && condition == ALWAYS ? clause->literals.items : NULL;
  uint32_t place = clause_first_result(clause);
  VEC_EACH (lookup, clause->lookups) {
    // The last lookup of an equation needs no variables of its own.
    if (place == last && only && only->wants_equal &&
        (only->left == last) != (only->right == last)) {
      tie(encoding, lookup->base, registers[lookup->left], registers[lookup->right],
          registers[only->left + only->right - last]);
      return;
    }
    registers[place++] =
        look_up(encoding, lookup->base, registers[lookup->left], registers[lookup->right]);
  }
  int *choices = NEW_ARRAY(arena_of(encoding), int, count + 1);
  for (size_t i = 0; i < count; i++) {
    choices[i] = count == 1 ? condition : new_variables(encoding, 1);
    add_literal(encoding, choices[i], &clause->literals.items[i], registers);
  }
  choices[count] = -condition;
  if (count != 1)
    add(encoding, choices, count + 1);
}

static bool add_instances(Encoding *encoding, const Clause *clause, int condition) {
  const uint32_t count = clause_first_result(clause);
  Value *registers = NEW_ARRAY(arena_of(encoding), Value, count + clause->lookups.count);
  for (uint32_t i = 0; i < count; i++)
    registers[i] = -1;
  for (;;) {
    add_instance(encoding, clause, condition, registers);
    if (!budget_look(budget_of(encoding)) ||
        !budget_hold(budget_of(encoding), encoding->clause_count * BYTES_PER_CLAUSE))
      return false;
    uint32_t i = 1;
    for (; i < count && --registers[i] < -(int)encoding->layout.size; i++)
      registers[i] = -1;
    if (i == count)
      return true;
  }
}

static void add_permutations(Encoding *encoding, const Theory *theory) {
  const int size = (int)encoding->layout.size;
  for (size_t symbol = 0; symbol < theory->signature->count; symbol++) {
    const Permuting permuting = theory->permuting[symbol];
    const int32_t base = encoding->layout.symbols[symbol];
    const int lines = theory->signature->items[symbol].arity == 2 ? size : 1;
    for (uint32_t value = 0; value < (uint32_t)size; value++) {
      for (int line = 0; line < lines; line++) {
        if (permuting.rows)
          exactly_one(encoding, encoding_cell(encoding, base + line * size, value), size);
        if (permuting.columns)
          exactly_one(encoding, encoding_cell(encoding, base + line, value), size * size);
      }
      if (permuting.diagonal)
        exactly_one(encoding, encoding_cell(encoding, base, value), (size + 1) * size);
    }
  }
}

bool encoding_takes(const Signature *signature) {
  VEC_EACH (symbol, *signature)
    if (symbol->arity > 2)
      return false;
  return true;
}

static bool may_go_on(void *budget) {
  Budget look = *(Budget *)budget;
  look.tick_limit = 0;
  return budget_look(&look);
}

bool encoding_start(Encoding *encoding, Quarry *quarry, uint32_t size) {
  Attempt *attempt = quarry->attempt;
  const Theory theory = theory_of(attempt->arena, &attempt->claim, NULL, 0);
  *encoding =
      (Encoding){quarry, layout_new(attempt->arena, theory.signature, size, quarry->most_variables),
                 sat_new(may_go_on, attempt->budget),
                 .selectors = NEW_ARRAY(attempt->arena, int, attempt->claim.goal_count)};
  double clauses = 0;
  VEC_EACH (law, theory.laws)
    clauses += pow(size, law->variable_count + 2.0) * (double)law_size(law) / 4;
  if (attempt->budget->tick_limit &&
      2 * clauses * TICKS_PER_CLAUSE > (double)attempt->budget->tick_limit)
    return false;

  sat_add_clause(encoding->solver, &(int){ALWAYS}, 1);
  encoding->variable_count = encoding_cell(encoding, encoding->layout.open_count, 0) - 1;
  for (int32_t cell = 0; cell < encoding->layout.open_count; cell++)
    exactly_one(encoding, encoding_cell(encoding, cell, 0), 1);
  add_permutations(encoding, &theory);
  VEC_EACH (law, theory.laws) {
    const Clause clause = clause_of_law(attempt->arena, &encoding->layout, law);
    if (!add_instances(encoding, &clause, ALWAYS))
      return false;
  }
  return true;
}

void encoding_free(Encoding *encoding) {
  sat_free(encoding->solver);
}

int encoding_denial(Encoding *encoding, size_t goal) {
  int *selector = &encoding->selectors[goal];
  if (*selector)
    return *selector;
  *selector = new_variables(encoding, 1);
  Clauses clauses = {};
  clauses_deny_goal(arena_of(encoding), &encoding->layout,
                    &encoding->quarry->attempt->claim.goals[goal], &clauses);
  VEC_EACH (clause, clauses)
    add_instances(encoding, clause, *selector);
  return *selector;
}

static void offer_model(Encoding *encoding) {
  const Layout *layout = &encoding->layout;
  const size_t symbols = encoding->quarry->attempt->claim.signature->count;
  uint8_t *cells = NEW_ARRAY(arena_of(encoding), uint8_t, (size_t)layout->goal_values);
  const uint8_t **operations = NEW_ARRAY(arena_of(encoding), const uint8_t *, symbols);
  for (int32_t cell = 0; cell < layout->goal_values; cell++)
    while (!sat_is_true(encoding->solver, encoding_cell(encoding, cell, cells[cell])))
      cells[cell]++;
  for (size_t symbol = 0; symbol < symbols; symbol++)
    operations[symbol] = cells + layout->symbols[symbol];
  quarry_offer(encoding->quarry, &(Tables){layout->size, operations});
}

SatResult encoding_solve(Encoding *encoding, const int *assumptions, size_t count, uint64_t ticks) {
  Budget *budget = budget_of(encoding);
  if (!budget_look(budget))
    return SAT_UNKNOWN;
  const uint64_t cost =
      LEAST_TICKS_PER_CONFLICT + encoding->clause_count / CLAUSES_PER_CONFLICT_TICK;
  const SatResult result = sat_solve(encoding->solver, assumptions, count,
                                     (int)MIN(1 + ticks / cost, (uint64_t)INT_MAX));
  if (result == SAT_SATISFIABLE)
    offer_model(encoding);
  if (result == SAT_OUT_OF_MEMORY)
    budget_hold(budget, SIZE_MAX);
  // The solver does not say how many conflicts an answer took.
  budget_spend(budget, result == SAT_UNKNOWN ? ticks : MIN(ticks, 16 * cost));
  return result;
}
