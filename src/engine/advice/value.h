// Discovery value: how much an answer to an open pair would settle, for the ticks that it may take.
#pragma once

#include "engine/advice/telemetry.h"
#include "remember/book/projection.h"

typedef struct {
  uint32_t hypothesis, goal;
  double proof_potential; // the chance that it is true
  uint64_t reach_if_true; // the open pairs that either answer would settle, itself included
  uint64_t reach_if_false;
  double expected_ticks;
  double risk;    // that no answer comes, from 0 to 1
  double overfit; // how little experience the estimates rest on, from 0 to 1
  double value;   // pairs for a million ticks
} PairValue;

// What experience says of a trial in some round or a later one.
typedef struct {
  double proof_share, ticks, failure_share, successes;
} Outlook;

Outlook outlook_from(const Schedule *schedule, const RouteExperience *experience, int round);

// The projection is settled.
PairValue pair_value(const Projection *projection, const Outlook *outlook, uint32_t hypothesis,
                     uint32_t goal);

int pair_value_compare(const void *a, const void *b); // the greater first
