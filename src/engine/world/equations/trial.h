// A trial is one turn of a schedule, run on one claim: the unit of work of episodes and of maps.
#pragma once

#include "propose/route/schedule.h"
#include "verify/boundary/evidence.h"

typedef struct {
  Turn turn;
  Attempt attempt; // the caller fills in all but its budget
  uint64_t ticks;  // spent
  TrialOutcome outcome;
  bool route_is_spent; // on this claim, whatever the outcome
} Trial;

// Runs the route with the turn's ticks, under the other limits of `whole`.
void trial_run(Trial *trial, const Budget *whole);

// Takes a certificate to the boundary. If it is refused, returns NULL with a warning.
const Evidence *certify(Arena *arena, const Certificate *certificate, Diagnostics *diagnostics);

// Whether a checked obstruction shows that the route cannot settle its goals.
bool obstruction_ends_route(const Certificate *obstruction, const Route *route);
