// What a map works on next: turn by turn of a schedule, each hypothesis that has open goals. All
// these functions are called with the chart's lock held.
#pragma once

#include "engine/advice/value.h"
#include "engine/map/attempts.h"
#include "engine/map/chart.h"

typedef struct {
  Turn turn;
  uint32_t hypothesis;
  size_t most_goals;
  bool has_every_goal; // that is open to the route
  size_t open_goals;
} Task;

typedef struct {
  Chart *chart;
  Attempts attempts;
  int rank; // of this process, which takes its share of the tasks
  int ranks;

  size_t cursor; // in the turns of the schedule
  const RouteExperience *experience;
  bool has_opened; // the first search for small models is over
  Turn turn;
  uint32_t *by_strength; // all the laws, the strongest first
  uint32_t *by_weakness;
  Places hypotheses; // of this turn; the next is last
  size_t changes_at_ranking;
  uint64_t *open;
} Agenda;

Agenda agenda_new(Arena *arena, Chart *chart, const Schedule *schedule);
// False once nothing is open, or the schedule has ended.
bool agenda_next(Agenda *agenda, Task *task);
// The task's claim, with advice. It has no goal if nothing is left to do.
Attempt agenda_attempt(Agenda *agenda, Arena *arena, Task *task);

// How many goals are still open to the task's route.
size_t agenda_open_goals(Agenda *agenda, const Task *task);
