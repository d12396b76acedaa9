// The order in which routes are tried, and with how many ticks.
#pragma once

#include "propose/route/route.h"

// The families of routes, then NULL.
extern const RouteFamily *const route_families[];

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

// Effort rises in rounds, and within a round the cheapest route goes first.
typedef VEC(const Route *) Schedule;

// A place in a schedule. A zeroed one is the start.
typedef struct {
  int round;
  size_t next;
} ScheduleCursor;

Schedule schedule_fixed(Arena *arena);
// Those whose names are in the list, which has commas between them. All, if it is empty.
Schedule schedule_among(Arena *arena, Schedule schedule, Text names);
// False after the last round.
bool schedule_next(const Schedule *schedule, ScheduleCursor *cursor, Turn *turn);
Turn schedule_turn(const Schedule *schedule, size_t place, int round);

bool route_applies(const Route *route, const Claim *claim);
