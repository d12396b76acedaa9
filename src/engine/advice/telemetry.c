// Sums of floats, under keys of a basin and a route's name.
#include "engine/advice/telemetry.h"

#include <math.h>

enum {
  ROUNDS_IN_A_STEP = 4,
  FLOATS = sizeof(RouteExperience) / sizeof(float),
};

// Both shelves hold these. For a pair of routes, the first BUDGET_STEPS² floats are counts.
typedef union {
  RouteExperience experience;
  float floats[FLOATS];
} Sums;

static size_t step_of(int round) {
  return MIN((size_t)round / ROUNDS_IN_A_STEP, BUDGET_STEPS - 1);
}

size_t turn_state(const Turn *turn) {
  return turn->place * BUDGET_STEPS + step_of(turn->round);
}

// The basin, then one route's name, or two with a space between them.
static Sums *sums_of(Telemetry *telemetry, Basin basin, const Route *before, const Route *route) {
  char key[LONGEST_SHELF_KEY] = {(char)basin}, *end = key + 1;
  if (before)
    end = stpcpy(stpcpy(end, before->name), " ");
  end = stpcpy(end, route->name);
  MapValue *sums =
      map_insert(&telemetry->arena, &telemetry->sums, (Text){key, (size_t)(end - key)}, NULL);
  if (!sums->pointer)
    sums->pointer = NEW(&telemetry->arena, Sums);
  return sums->pointer;
}

static Basin pool_of(Basin basin) {
  return MIN(basin, BASIN_ALL_LAWS);
}

void telemetry_note(Telemetry *telemetry, Basin basin, const Event *previous, const Event *event,
                    size_t direct, size_t projected) {
  const Basin basins[] = {pool_of(basin), basin};
  for (size_t i = 0; i <= (basin != basins[0]); i++) {
    Experience *sum = &sums_of(telemetry, basins[i], NULL, event->turn.route)
                           ->experience.rounds[event->turn.round];
    sum->trials++;
    sum->successes += direct > 0;
    sum->scars += event->outcome == TRIAL_REFUSED;
    sum->ticks += (float)event->ticks;
    sum->successful_ticks += direct ? (float)event->ticks : 0;
    sum->direct += (float)direct;
    sum->projected += (float)projected;
  }
  if (previous)
    sums_of(telemetry, basins[0], previous->turn.route, event->turn.route)
        ->floats[step_of(previous->turn.round) * BUDGET_STEPS + step_of(event->turn.round)]++;
}

// Zeros at the end are not stored.
static Sums sums_read(Text stored) {
  Sums sums = {};
  if (stored.size)
    memcpy(&sums, stored.data, MIN(stored.size, sizeof sums));
  return sums;
}

static Text add_sums(void *context, Arena *arena, Text old) {
  const Sums *more = context;
  Sums sums = sums_read(old);
  size_t used = 0;
  for (size_t i = 0; i < FLOATS; i++) {
    sums.floats[i] += more->floats[i];
    used = sums.floats[i] != 0 ? i + 1 : used;
  }
  return text_copy(arena, text_slice(KEY_OF(sums), 0, used * sizeof(float)));
}

void telemetry_flush(Telemetry *telemetry) {
  for (size_t i = 0; i < telemetry->sums.capacity; i++) {
    const MapSlot *slot = &telemetry->sums.slots[i];
    if (slot->key.data)
      shelf_change(telemetry->book,
                   text_contains(text_from(slot->key, 1), " ") ? TRANSITION_SHELF : TELEMETRY_SHELF,
                   slot->key, add_sums, (Text){slot->value.pointer, sizeof(Sums)});
  }
  arena_free(&telemetry->arena);
  telemetry->sums = (Map){};
}

static bool is_amount(float amount) {
  return isfinite(amount) && amount >= 0;
}

bool experience_is_possible(const Experience *experience) {
  return is_amount(experience->trials) && is_amount(experience->successes) &&
         is_amount(experience->scars) && is_amount(experience->ticks) &&
         is_amount(experience->successful_ticks) && is_amount(experience->direct) &&
         is_amount(experience->projected) && experience->successes <= experience->trials;
}

typedef struct {
  const Schedule *schedule;
  RouteExperience *experiences;
  double *transitions;
} Reading;

static bool read_experience(void *context, Text key, Text value) {
  const Reading *reading = context;
  const size_t place = schedule_place(reading->schedule, text_from(key, 1));
  const Sums sums = sums_read(value);
  for (int round = 0; place != SIZE_MAX && round <= LAST_ROUND; round++)
    if (experience_is_possible(&sums.experience.rounds[round]))
      reading->experiences[place].rounds[round] = sums.experience.rounds[round];
  return true;
}

const RouteExperience *telemetry_read(Book *book, Arena *arena, const Schedule *schedule,
                                      Basin basin) {
  Reading reading = {schedule,
                     .experiences = NEW_ARRAY(arena, RouteExperience, schedule->routes.count)};
  shelf_scan(book, TELEMETRY_SHELF, KEY_OF(basin), read_experience, &reading,
             &(Diagnostics){.arena = arena});
  return reading.experiences;
}

static bool read_transition(void *context, Text key, Text value) {
  const Reading *reading = context;
  Text second = text_from(key, 1), first = {};
  text_split(&second, ' ', &first);
  const size_t from = schedule_place(reading->schedule, first),
               to = schedule_place(reading->schedule, second);
  const size_t states = reading->schedule->routes.count * BUDGET_STEPS;
  const Sums sums = sums_read(value);
  for (size_t i = 0; from != SIZE_MAX && to != SIZE_MAX && i < BUDGET_STEPS * BUDGET_STEPS; i++)
    reading->transitions[(from * BUDGET_STEPS + i / BUDGET_STEPS) * states + to * BUDGET_STEPS +
                         i % BUDGET_STEPS] = is_amount(sums.floats[i]) ? sums.floats[i] : 0;
  return true;
}

double *telemetry_transitions(Book *book, Arena *arena, const Schedule *schedule, Basin basin) {
  const size_t states = schedule->routes.count * BUDGET_STEPS;
  const Basin pool = pool_of(basin);
  Reading reading = {schedule, .transitions = NEW_ARRAY(arena, double, states *states)};
  shelf_scan(book, TRANSITION_SHELF, KEY_OF(pool), read_transition, &reading,
             &(Diagnostics){.arena = arena});
  return reading.transitions;
}
