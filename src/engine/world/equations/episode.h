// An episode is the search for one claim's answer: trial after trial, with growing budgets, until
// the boundary accepts a certificate or a limit is reached.
#pragma once

#include "engine/world/equations/trial.h"

#include <pthread.h>

// The cores of a call. A hard episode takes up those that no other is using.
typedef struct {
  int count;
  atomic_int busy;
} Cores;

typedef VEC(const Evidence *) Evidences;

typedef struct {
  // The caller sets these, and zeroes the rest.
  Attempt task; // the claim, of one goal, with the seed and any advice
  bool finite;  // the question is about finite algebras only
  Budget budget;
  Cores *cores;
  Diagnostics *diagnostics; // the results live in its arena
  Arena *scratch;           // for searches; may be reused after episode_free

  const Evidence *answer; // or NULL; valid until episode_free, as are the obstructions
  Turn decisive;
  Evidences obstructions;
  Events events;
  size_t resumed_events; // the first so many are an earlier episode's
  uint64_t ticks;

  const Schedule *schedule;
  size_t cursor;       // in the turns of the schedule
  uint8_t *next_round; // for each route, the first that is worth a trial; past the last if none is
  int last_round;
  int lanes;
  bool must_regroup;
  bool ran_out_of_memory;
  atomic_bool is_answered;
  VEC(Arena) kept;
  pthread_mutex_t lock;
} Episode;

void episode_start(Episode *episode);
void episode_schedule(Episode *episode, const Schedule *schedule); // before it runs or resumes
// Takes in a checked certificate about the claim, which may answer it or end some routes.
void episode_learn(Episode *episode, const Evidence *evidence);
// Spares the trials that these, of an earlier episode on the same task, show to be in vain.
void episode_resume(Episode *episode, Events earlier);

// Searches on, until the next turn is past that round. True once there is an answer.
bool episode_run(Episode *episode, int last_round);
// What ended an episode without an answer, or NULL if every route was exhausted.
const char *episode_limit(const Episode *episode);
void episode_free(Episode *episode);

// Whether the certificate answers its claim, among finite algebras or among all.
bool certificate_answers(const Certificate *certificate, bool finite);
