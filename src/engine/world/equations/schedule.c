// The table of route families, and the fixed schedule.
#include "engine/world/equations/schedule.h"

#include <math.h>

#define ROW(family) extern const RouteFamily family;
#include "route_families.inc"
#undef ROW

const RouteFamily *const route_families[] = {
#define ROW(family) &(family),
#include "route_families.inc" // NOLINT(readability-duplicate-include)
#undef ROW
    NULL,
};

enum {
  DOUBLINGS_PER_ROUND = 2
};

static double ticks_in_round(const Route *route, int round) {
  return ldexp((double)route->first_ticks, DOUBLINGS_PER_ROUND * (round - route->first_round));
}

Schedule schedule_fixed(Arena *arena) {
  Schedule schedule = {};
  for (const RouteFamily *const *family = route_families; *family; family++)
    for (size_t i = 0; i < (*family)->route_count; i++) {
      const Route *route = &(*family)->routes[i];
      vec_push(arena, &schedule, route);
      const Route **place = &vec_last(&schedule);
      for (; place > schedule.items && ticks_in_round(place[-1], 0) > ticks_in_round(route, 0);
           place--)
        place[0] = place[-1];
      *place = route;
    }
  return schedule;
}

Turn schedule_turn(const Schedule *schedule, size_t place, int round) {
  const Route *route = schedule->items[place];
  return (Turn){route, place, round, (uint64_t)MIN(ticks_in_round(route, round), 0x1p62)};
}

bool schedule_next(const Schedule *schedule, ScheduleCursor *cursor, Turn *turn) {
  for (; cursor->round <= LAST_ROUND; cursor->round++, cursor->next = 0)
    while (cursor->next < schedule->count)
      if (schedule->items[cursor->next++]->first_round <= cursor->round) {
        *turn = schedule_turn(schedule, cursor->next - 1, cursor->round);
        return true;
      }
  return false;
}

bool route_applies(const Route *route, const Claim *claim) {
  return !route->applies || route->applies(route, claim);
}

Schedule schedule_among(Arena *arena, Schedule schedule, Text names) {
  Schedule chosen = {};
  VEC_EACH (route, schedule)
    for (Text rest = names, name; text_split(&rest, ',', &name);)
      if (text_is(name, (*route)->name))
        vec_push(arena, &chosen, *route);
  return names.size ? chosen : schedule;
}
