// Weighing turns by their successes for each tick, or by how well their states survive.
#include "engine/advice/tilt.h"

#include <math.h>

#include "engine/advice/spectral.h"

#define BETA 1.0
#define SCAR_PENALTY 0.25
#define TICKS_TO_START 200 // what a trial costs beside the ticks that it counts

// An untried turn counts as one trial that spent all its ticks, with this chance of success.
#define PRIOR_CHANCE 0.02
#define LEAST_SHARE (1.0 / 16) // of the weight that a turn has before any experience
#define TRIALS_FROM_THE_POOL 50.0
#define LEAST_SUCCESSES 50

static double prior_weight(const Turn *turn) {
  return log(PRIOR_CHANCE / ((double)turn->ticks + TICKS_TO_START));
}

static TiltedTurn weigh(Turn turn, const Experience *own, const Experience *pool) {
  const double trials = pool->trials + 1;
  const double rate = (pool->successes + PRIOR_CHANCE) / trials;
  const double ticks = (pool->ticks + (double)turn.ticks) / trials;
  const double own_trials = own->trials + TRIALS_FROM_THE_POOL;
  TiltedTurn tilted = {
      .turn = turn,
      .trials = own->trials,
      .base = log(rate),
      .taste = log((own->successes + TRIALS_FROM_THE_POOL * rate) / own_trials / rate),
      .projection = log1pf(pool->projected / (pool->direct + 1)),
      .compression = logf((pool->direct + 1) / (pool->successes + 1)),
      .cost = log((own->ticks + TRIALS_FROM_THE_POOL * ticks) / own_trials + TICKS_TO_START),
      .scars = own->scars,
  };
  tilted.weight = BETA * (tilted.base + tilted.taste + tilted.projection + tilted.compression -
                          tilted.cost - SCAR_PENALTY * tilted.scars);
  return tilted;
}

// K = L − V. L moves as the trials did, and V is the rate at which a state's trials fail.
static const double *killed_generator(Book *book, Arena *arena, const Schedule *fixed, Basin basin,
                                      const RouteExperience *pool) {
  const size_t states = fixed->routes.count * BUDGET_STEPS;
  double *generator = telemetry_transitions(book, arena, fixed, basin);
  double *trials = NEW_ARRAY(arena, double, states), *successes = NEW_ARRAY(arena, double, states);
  VEC_EACH (turn, fixed->turns) {
    trials[turn_state(turn)] += pool[turn->place].rounds[turn->round].trials;
    successes[turn_state(turn)] += pool[turn->place].rounds[turn->round].successes;
  }
  for (size_t from = 0; from < states; from++) {
    double *row = generator + from * states, total = 0;
    for (size_t to = 0; to < states; to++)
      total += row[to];
    for (size_t to = 0; total > 0 && to < states; to++)
      row[to] /= total;
    row[from] -= 1 + (1 - successes[from] / (trials[from] + 1));
  }
  return generator;
}

static void tilt_by_spectrum(Arena *arena, const double *generator, size_t states, Tilt tilt) {
  const Spectrum spectrum = spectrum_of(arena, generator, states);
  const double *shares = spectrum_tilt(arena, spectrum, states, BETA);
  VEC_EACH (tilted, tilt) {
    const size_t state = turn_state(&tilted->turn);
    tilted->h = spectrum.h[state];
    tilted->q = spectrum.q[state];
    tilted->share = shares[state];
    tilted->weight = prior_weight(&tilted->turn) + log(tilted->share * (double)states);
  }
}

static int by_weight(const void *a, const void *b) {
  const TiltedTurn *left = a, *right = b;
  if (left->weight != right->weight)
    return left->weight < right->weight ? 1 : -1;
  return (left->turn.place > right->turn.place) - (left->turn.place < right->turn.place);
}

Tilt tilt_of(Book *book, Arena *arena, const Schedule *fixed, Basin basin, TiltKind kind) {
  Tilt tilt = {};
  if (kind == TILT_FIXED)
    return tilt;
  const RouteExperience *pool = telemetry_read(book, arena, fixed, MIN(basin, BASIN_ALL_LAWS));
  double successes = 0;
  VEC_EACH (turn, fixed->turns)
    successes += pool[turn->place].rounds[turn->round].successes;
  if (successes < LEAST_SUCCESSES)
    return tilt;
  const RouteExperience *own =
      basin > BASIN_ALL_LAWS ? telemetry_read(book, arena, fixed, basin) : pool;
  vec_reserve(arena, &tilt, fixed->turns.count);
  VEC_EACH (turn, fixed->turns)
    vec_push(arena, &tilt,
             weigh(*turn, &own[turn->place].rounds[turn->round],
                   &pool[turn->place].rounds[turn->round]));
  if (kind == TILT_SPECTRAL)
    tilt_by_spectrum(arena, killed_generator(book, arena, fixed, basin, pool),
                     fixed->routes.count * BUDGET_STEPS, tilt);
  VEC_EACH (tilted, tilt)
    tilted->weight = fmax(tilted->weight, prior_weight(&tilted->turn) + log(LEAST_SHARE));
  vec_sort(&tilt, by_weight);
  return tilt;
}
