// Routes as a list of turns.
#include "propose/route/schedule.h"

#include <math.h>

enum {
  DOUBLINGS_PER_ROUND = 2
};

static double ticks_in_round(const Route *route, int round) {
  return ldexp((double)route->first_ticks, DOUBLINGS_PER_ROUND * (round - route->first_round));
}

Turn schedule_turn(const Schedule *schedule, size_t place, int round) {
  const Route *route = schedule->routes.items[place];
  return (Turn){route, place, round, (uint64_t)MIN(ticks_in_round(route, round), 0x1p62)};
}

Schedule schedule_fixed(Arena *arena, Routes routes) {
  Schedule schedule = {};
  VEC_EACH (route, routes) {
    vec_push(arena, &schedule.routes, *route);
    const Route **place = &vec_last(&schedule.routes);
    for (;
         place > schedule.routes.items && ticks_in_round(place[-1], 0) > ticks_in_round(*route, 0);
         place--)
      place[0] = place[-1];
    *place = *route;
  }
  vec_reserve(arena, &schedule.turns, routes.count * (LAST_ROUND + 1));
  for (int round = 0; round <= LAST_ROUND; round++)
    for (size_t place = 0; place < routes.count; place++)
      if (schedule.routes.items[place]->first_round <= round)
        vec_push(arena, &schedule.turns, schedule_turn(&schedule, place, round));
  return schedule;
}

Schedule schedule_reordered(Arena *arena, const Schedule *schedule, Turns turns) {
  Schedule reordered = {.routes = schedule->routes};
  int *next_round = NEW_ARRAY(arena, int, schedule->routes.count);
  vec_reserve(arena, &reordered.turns, turns.count);
  VEC_EACH (turn, turns)
    if (turn->round >= next_round[turn->place]) {
      next_round[turn->place] = turn->round + 1;
      vec_push(arena, &reordered.turns, *turn);
    }
  return reordered;
}

size_t schedule_place(const Schedule *schedule, Text route) {
  for (size_t place = 0; place < schedule->routes.count; place++)
    if (text_is(route, schedule->routes.items[place]->name))
      return place;
  return SIZE_MAX;
}

bool route_applies(const Route *route, const Claim *claim) {
  return !route->applies || route->applies(route, claim);
}
