// Deciding a claim: from the book if it can, else by an episode, whose result the book then keeps.
#pragma once

#include "engine/world/answer.h"
#include "engine/world/equations/episode.h"
#include "remember/book/book.h"

typedef struct {
  double seconds; // for each claim; with 0, only the book is asked
  bool finite;    // the question is about finite algebras only
  bool read_only; // nothing is written to the book
} DeciderSettings;

typedef struct {
  Claim claim;
  bool finite;
  Verdict verdict; // true, false or open
  Basis basis;
  Ticket ticket; // wait for it before the answer is shown
  double seconds;

  // Unless it is open:
  const Evidence *evidence;
  const Certificate
      *certificate; // the evidence's, for this goal alone; about a variant of the claim
  const char *route;

  Episode episode;   // with the events of the search, and the obstructions that are known
  const char *limit; // what left it open, such as "the time limit"; NULL if the routes ran out
} Decision;

typedef struct Decider Decider;

// For the claims of one call, from up to `call->jobs` threads.
Decider *decider_open(Call *call, DeciderSettings settings);
void decider_close(Decider *decider);

// The claim has one goal. The decision lives in the arena of the diagnostics, until decision_free.
// `worker` is below `call->jobs`, and has one decision at a time.
Decision *decider_decide(Decider *decider, int worker, const Claim *claim,
                         Diagnostics *diagnostics);
void decision_free(Decision *decision);
