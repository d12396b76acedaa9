// The two piecewise-linear families, and the grids that decide their laws.
#include "language/certificate/model/piecewise.h"

#define LARGEST_PERIOD (INT64_C(1) << 32)

bool walk_is_sound(const Walk *walk) {
  if (walk->period == 0 || walk->period > MOST_WALK_CLASSES ||
      walk->patch > MOST_WALK_CLASSES - walk->period)
    return false;
  // The least number of a class is the class's own.
  for (uint32_t x = 0; x < walk->patch + walk->period; x++)
    for (uint32_t y = 0; y < walk->patch + walk->period; y++)
      if ((int)x + walk->steps[x][y] < 0)
        return false;
  return walk_longest_step(walk) <= LONGEST_STEP;
}

uint32_t walk_longest_step(const Walk *walk) {
  int longest = 0;
  for (uint32_t x = 0; x < walk->patch + walk->period; x++)
    for (uint32_t y = 0; y < walk->patch + walk->period; y++)
      longest = MAX(longest, abs(walk->steps[x][y]));
  return (uint32_t)longest;
}

static uint32_t depth_of(const Law *equation) {
  return MAX(equation->conclusion.left->depth, equation->conclusion.right->depth);
}

int64_t walk_horizon(const Walk *walk, const Law *equation) {
  return walk->patch + (int64_t)depth_of(equation) * walk_longest_step(walk);
}

static bool apply_walk(const void *model, uint32_t, uint32_t, const int64_t *arguments,
                       int64_t *value) {
  const Walk *walk = model;
  const int64_t x = arguments[walk->mirrored], y = arguments[!walk->mirrored];
  *value = x + walk->steps[walk_class(walk, x)][walk_class(walk, y)];
  return true;
}

static bool apply_floor(const void *model, uint32_t, uint32_t, const int64_t *arguments,
                        int64_t *value) {
  const Floor *floor = model;
  int64_t x = arguments[floor->mirrored], y = arguments[!floor->mirrored];
  y = y / floor->divisor - (y % floor->divisor < 0);
  return !ckd_mul(&x, x, floor->left) && !ckd_mul(&y, y, floor->right) && !ckd_add(value, x, y);
}

Interpretation walk_interpretation(const Walk *walk) {
  return (Interpretation){walk, apply_walk};
}

Interpretation floor_interpretation(const Floor *floor) {
  return (Interpretation){floor, apply_floor};
}

// Variable i takes each value below `near`, and then `far` values from (i + 1) × `spacing` on.
typedef struct {
  int64_t near;
  int64_t far;
  int64_t spacing;
} Grid;

static bool next_point(Grid grid, uint32_t count, int64_t *values) {
  for (uint32_t i = 0; i < count; i++) {
    const int64_t start = (i + INT64_C(1)) * grid.spacing;
    if (++values[i] == grid.near)
      values[i] = start;
    if (values[i] != start + grid.far)
      return true;
    values[i] = 0;
  }
  return false;
}

static bool give_up(Budget *budget) {
  budget->state = BUDGET_OUT_OF_TICKS;
  return false;
}

static bool grid_breaks(const Interpretation *meaning, Grid grid, const Law *equation,
                        Budget *budget, int64_t *values) {
  const size_t size = law_size(equation);
  for (uint32_t i = 0; i < equation->variable_count; i++)
    values[i] = 0;
  do {
    int64_t left, right;
    if (!term_value(meaning, equation->conclusion.left, values, &left) ||
        !term_value(meaning, equation->conclusion.right, values, &right))
      return give_up(budget);
    if (left != right)
      return true;
  } while (budget_spend(budget, size / 2) && next_point(grid, equation->variable_count, values));
  return false;
}

// A term's value is one variable's plus some steps. Past the horizon those steps depend only on
// remainders, and values that lie far apart tell the variables from each other.
bool walk_breaks(const Walk *walk, const Law *equation, Budget *budget, int64_t *values) {
  const Interpretation meaning = walk_interpretation(walk);
  const int64_t near = walk_horizon(walk, equation) + 1;
  return grid_breaks(&meaning, (Grid){near, walk->period, 4 * (near + walk->period)}, equation,
                     budget, values);
}

// Adding divisor^depth to a variable adds a fixed amount to each term, wherever it starts.
bool floor_breaks(const Floor *floor, const Law *equation, Budget *budget, int64_t *values) {
  const Interpretation meaning = floor_interpretation(floor);
  int64_t period = 1;
  for (uint32_t i = 0; i < depth_of(equation); i++)
    if ((period *= floor->divisor) > LARGEST_PERIOD)
      return give_up(budget);
  return grid_breaks(&meaning, (Grid){period + 1, 0, period + 1}, equation, budget, values);
}
