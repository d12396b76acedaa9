// How the trials of each route have gone, summed by basin and round so that the record stays small.
#pragma once

#include "engine/advice/features.h"
#include "propose/route/schedule.h"
#include "remember/book/shelf.h"
#include "support/base/map.h"

#define TELEMETRY_SHELF "advice.telemetry"
#define TRANSITION_SHELF "advice.transitions"

// Books store these bytes.
typedef struct {
  float trials, successes;
  float scars; // proposals that the kernel refused
  float ticks, successful_ticks;
  float direct, projected; // pairs settled
} Experience;

typedef struct {
  Experience rounds[LAST_ROUND + 1];
} RouteExperience;

// What has not been written to the book yet. Start from `{book}`; one thread uses it at a time.
typedef struct {
  Book *book;
  Arena arena;
  Map sums; // by their keys on the shelves
} Telemetry;

// `previous` is the trial before it on the same claim, or NULL.
void telemetry_note(Telemetry *telemetry, Basin basin, const Event *previous, const Event *event,
                    size_t direct, size_t projected);

// Queues the sums, and empties the telemetry.
void telemetry_flush(Telemetry *telemetry);

// One for each route of the schedule. What cannot be true is read as no experience.
const RouteExperience *telemetry_read(Book *book, Arena *arena, const Schedule *schedule,
                                      Basin basin);

bool experience_is_possible(const Experience *experience);

// A state is a route at one of these steps of its budget.
enum {
  BUDGET_STEPS = 3
};

size_t turn_state(const Turn *turn);

// How often a trial in one state followed one in another, as a square matrix by rows.
double *telemetry_transitions(Book *book, Arena *arena, const Schedule *schedule, Basin basin);
