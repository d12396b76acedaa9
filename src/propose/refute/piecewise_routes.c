// Piecewise-linear countermodels. The steps of a walk are filled in by backtracking, shape by
// shape; the coefficients of a floor are few enough to go through.
#include "language/certificate/piecewise_kind.h"
#include "propose/refute/finite/quarry.h"
#include "support/base/random.h"

enum {
  STEP_REACH = 2,
  LARGEST_PATCH = 6,
  LARGEST_PERIOD = 4,
  GRID_MARGIN = 3, // the search looks this far past the classes, and the judge at the rest
  MOST_POINTS = 40000,
  MOST_VARIABLES = 6,
  UNKNOWN = INT8_MIN,
  FLOOR_REACH = 4,
};

static void offer(Quarry *quarry, PiecewiseBody *model) {
  Attempt *attempt = quarry->attempt;
  for (size_t i = 0; i < attempt->claim.hypothesis_count; i++)
    if (piecewise_breaks(model, &attempt->claim.hypotheses[i], attempt->budget, quarry->values) ||
        attempt->budget->state != BUDGET_LEFT)
      return;
  const Catch caught = quarry_take(quarry, piecewise_breaks, model);
  model->assignments = caught.assignments.items;
  if (caught.goals.count)
    attempt_propose(attempt, &piecewise_kind, arena_copy(attempt->arena, model, sizeof *model),
                    caught.goals.items, caught.goals.count);
}

// An instance of a hypothesis, and the step that it waits for.
typedef struct {
  const Law *law;
  uint8_t values[MOST_VARIABLES];
  uint16_t cell;
} Point;

typedef struct {
  Quarry *quarry;
  Walk walk; // its steps are known only in the columns that stand for themselves
  uint8_t columns[MOST_WALK_CLASSES]; // the column that stands for each
  uint64_t last_tick;
  Random random;
  VEC(Point) points; // those of each level of the search, one level after another
} Search;

static int8_t *cell_at(Search *search, uint16_t cell) {
  return &search->walk.steps[cell / MOST_WALK_CLASSES][cell % MOST_WALK_CLASSES];
}

// Negative if the point has to wait.
static int value_at(Search *search, Point *point, const Term *term) {
  if (term->is_variable)
    return point->values[term->index];
  const Walk *walk = &search->walk;
  const int y = value_at(search, point, term->arguments[!walk->mirrored]);
  const int x = y < 0 ? y : value_at(search, point, term->arguments[walk->mirrored]);
  if (x < 0)
    return x;
  point->cell =
      (uint16_t)(walk_class(walk, x) * MOST_WALK_CLASSES + search->columns[walk_class(walk, y)]);
  return x + *cell_at(search, point->cell);
}

// Copies the points from `first` on that still wait to a new level. False if one of them fails.
static bool advance(Search *search, size_t first) {
  const size_t end = search->points.count;
  vec_reserve(NULL, &search->points, 2 * end - first);
  Budget *budget = search->quarry->attempt->budget;
  for (size_t i = first; i < end; i++) {
    Point point = search->points.items[i];
    budget->ticks += i % 4 == 0;
    if (*cell_at(search, point.cell) != UNKNOWN) {
      budget->ticks += 3;
      const int left = value_at(search, &point, point.law->conclusion.left);
      const int right = left < 0 ? left : value_at(search, &point, point.law->conclusion.right);
      if (right >= 0 && left != right)
        return false;
      if (right >= 0)
        continue;
    }
    search->points.items[search->points.count++] = point;
  }
  return true;
}

static void offer_walk(Search *search) {
  PiecewiseBody model = {true, .walk = search->walk};
  for (uint32_t x = 0; x < model.walk.patch + model.walk.period; x++)
    for (uint32_t y = 0; y < model.walk.patch + model.walk.period; y++) {
      const int8_t step = search->walk.steps[x][search->columns[y]];
      model.walk.steps[x][y] = step == UNKNOWN ? 0 : step;
    }
  offer(search->quarry, &model);
}

// The steps between large numbers come first: they are few, and decide whether a walk goes
// anywhere.
static uint16_t choose_cell(const Search *search, size_t first) {
  uint16_t best = 0;
  for (size_t i = first; i < search->points.count; i++)
    best = MAX(best, search->points.items[i].cell);
  return best;
}

// Whether the steps between large numbers can lead up from each of them. If not, the walk is made
// of finite magmas.
static bool may_climb(const Walk *walk) {
  for (uint32_t x = walk->patch; x < walk->patch + walk->period; x++) {
    bool climbs = false;
    for (uint32_t y = walk->patch; y < walk->patch + walk->period; y++)
      climbs |= walk->steps[x][y] == UNKNOWN || walk->steps[x][y] > 0;
    if (!climbs)
      return false;
  }
  return true;
}

static bool may_go_on(const Search *search) {
  Budget *budget = search->quarry->attempt->budget;
  return search->quarry->count && budget_spend(budget, 4) && budget->ticks < search->last_tick;
}

static void fill_steps(Search *search, size_t first) {
  const size_t end = search->points.count;
  if (first == end) {
    offer_walk(search);
    return;
  }
  const uint16_t cell = choose_cell(search, first);
  const int row = cell / MOST_WALK_CLASSES, reach = row < (int)search->walk.patch ? STEP_REACH : 1;
  const int choices = 2 * reach + 1, start = (int)random_below(&search->random, (uint32_t)choices);
  for (int i = 0; i < choices && may_go_on(search); i++) {
    const int step = (start + i) % choices - reach;
    *cell_at(search, cell) = (int8_t)step;
    if (row + step >= 0 && may_climb(&search->walk) && advance(search, first))
      fill_steps(search, end);
    search->points.count = end;
  }
  *cell_at(search, cell) = UNKNOWN;
}

static bool add_points(Search *search, const Law *law) {
  const uint32_t side = search->walk.patch + search->walk.period + GRID_MARGIN;
  Point point = {.law = law};
  for (uint32_t i = 0; i < law->variable_count;) {
    if (value_at(search, &point, law->conclusion.left) < 0 ||
        value_at(search, &point, law->conclusion.right) < 0)
      vec_push(NULL, &search->points, point);
    for (i = 0; i < law->variable_count && ++point.values[i] == side; i++)
      point.values[i] = 0;
    if (search->points.count > MOST_POINTS || !budget_spend(search->quarry->attempt->budget, 3))
      return false;
  }
  return true;
}

// Below `seen`, the other argument's value matters; from there on only its remainder does.
static void try_shape(Search *search, uint32_t patch, uint32_t seen, uint32_t period) {
  const Claim *claim = &search->quarry->attempt->claim;
  search->walk.patch = patch;
  search->walk.period = period;
  memset(search->walk.steps, UNKNOWN, sizeof search->walk.steps);
  for (uint32_t y = 0; y < patch + period; y++)
    search->columns[y] = (uint8_t)(y < seen ? y : walk_class(&search->walk, y + period * patch));
  search->points.count = 0;
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    if (!add_points(search, &claim->hypotheses[i]))
      return;
  fill_steps(search, 0);
}

static uint32_t head_of(const Term *term, bool mirrored) {
  return term->is_variable ? term->index : head_of(term->arguments[mirrored], mirrored);
}

// A term stays near its outermost variable, so both sides must have the same one.
static bool can_walk(const Claim *claim, bool mirrored) {
  for (size_t i = 0; i < claim->hypothesis_count; i++) {
    const Law *law = &claim->hypotheses[i];
    if (law->variable_count > MOST_VARIABLES || law->conclusion.left->depth > INT8_MAX / 4 ||
        law->conclusion.right->depth > INT8_MAX / 4 ||
        head_of(law->conclusion.left, mirrored) != head_of(law->conclusion.right, mirrored))
      return false;
  }
  return true;
}

static RouteEnd run_walk(const Route *, Attempt *attempt) {
  Quarry quarry = quarry_new(attempt);
  Budget *budget = attempt->budget;
  const uint64_t share = (budget->tick_limit ? budget->tick_limit : TICKS_PER_SECOND) / 6;
  Search search = {&quarry, .random = {attempt->seed ^ share}};
  bool is_exhausted = true;
  for (uint32_t period = 2; period <= LARGEST_PERIOD; period++)
    for (uint32_t patch = 1; patch <= LARGEST_PATCH; patch++)
      for (uint32_t variant = 0; variant < 4 && quarry.count && budget_look(budget); variant++) {
        search.walk.mirrored = variant % 2;
        search.last_tick = budget->ticks + share;
        if (can_walk(&attempt->claim, search.walk.mirrored))
          try_shape(&search, patch, variant / 2 * MIN(patch, 2), period);
        is_exhausted &= budget->ticks < search.last_tick;
      }
  vec_free(&search.points);
  return is_exhausted && budget->state == BUDGET_LEFT ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}

static RouteEnd run_floor(const Route *, Attempt *attempt) {
  Quarry quarry = quarry_new(attempt);
  for (int32_t divisor = 2; divisor <= FLOOR_REACH; divisor++)
    for (int32_t left = -FLOOR_REACH; left <= FLOOR_REACH; left++)
      for (int32_t right = -FLOOR_REACH; right <= FLOOR_REACH; right++)
        for (int mirrored = 0; mirrored < 2 && right && quarry.count; mirrored++)
          offer(&quarry, &(PiecewiseBody){.floor = {mirrored, left, right, divisor}});
  return attempt->budget->state == BUDGET_LEFT ? ROUTE_EXHAUSTED : ROUTE_UNFINISHED;
}

static bool applies(const Route *route, const Claim *claim) {
  return claim_is_magma(claim) &&
         (route->run == run_floor || can_walk(claim, false) || can_walk(claim, true));
}

static const Route routes[] = {
    {"floor", SEEKS_INFINITE_MODEL, 4, 100000, applies, run_floor, {}},
    {"walk", SEEKS_INFINITE_MODEL, 4, 400000, applies, run_walk, {}},
};

const RouteFamily piecewise_routes = {"piecewise", routes, COUNT_OF(routes), {{}}};
