// The order in which routes are tried, and with how many ticks.
#pragma once

#include "propose/route/route.h"

// Past this round, ticks outlast any time limit.
enum {
  LAST_ROUND = 20
};

typedef struct {
  const Route *route;
  size_t place; // of the route in its schedule
  int round;
  uint64_t ticks;
} Turn;

// Books store these numbers.
typedef enum {
  TRIAL_MISSED,
  TRIAL_EXHAUSTED, // the route has nothing more to give
  TRIAL_OUT_OF_MEMORY,
  TRIAL_INTERRUPTED, // by the clock, the user or another thread's answer
  TRIAL_PROPOSED,
  TRIAL_REFUSED, // the kernel did not accept a proposal
  TRIAL_OUTCOMES,
} TrialOutcome;

typedef struct {
  Turn turn;
  uint64_t ticks; // spent
  TrialOutcome outcome;
} Event;

typedef VEC(const Route *) Routes;
typedef VEC(Turn) Turns;
typedef VEC(Event) Events;

typedef struct {
  Routes routes;
  Turns turns; // a route's rounds rise, and its last round is there
} Schedule;

// Effort rises in rounds, and within a round the cheapest route goes first.
Schedule schedule_fixed(Arena *arena, Routes routes);

// The same routes with the turns in this order, less each that an earlier one covers.
Schedule schedule_reordered(Arena *arena, const Schedule *schedule, Turns turns);

Turn schedule_turn(const Schedule *schedule, size_t place, int round);
size_t schedule_place(const Schedule *schedule, Text route); // or SIZE_MAX

bool route_applies(const Route *route, const Claim *claim);
