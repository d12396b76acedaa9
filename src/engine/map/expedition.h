// The search of a map: trials on all cores, whose checked results go to the book and the chart.
#pragma once

#include "engine/map/chart.h"

typedef struct {
  double seconds;
  uint64_t open;
} Milestone;

typedef struct {
  const char *route;
  uint64_t trials;
  uint64_t ticks;
  uint64_t certificates;
} RouteRecord;

// It lives in the call's arena.
typedef struct {
  VEC(Milestone) curve;
  VEC(RouteRecord) routes;
} Logbook;

// Loads the chart from the book, and searches until the budget ends or nothing is open. With no
// budget it only loads. False if the call failed.
bool expedition_run(Call *call, Chart *chart, const Budget *budget, Logbook *logbook);
