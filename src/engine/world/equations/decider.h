// Deciding a claim: from the book if it can, else by an episode, whose result the book then keeps.
#pragma once

#include "engine/world/answer.h"
#include "engine/world/equations/episode.h"
#include "language/algebra/numbering.h"
#include "remember/book/book.h"

typedef struct {
  double seconds; // for each claim; with 0, only the book is asked
  bool finite;    // the question is about finite algebras only
  bool read_only; // nothing is written to the book
  bool smallest;  // a countermodel is to be of the least size
  bool excludes;  // what stays open gets an exclusion
  bool uses_curriculum;
  bool ignores_entries; // it searches even if the book has the answer
  bool only_plans;      // an episode is made ready, and not run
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
  const Certificate *certificate; // the evidence's, for this goal alone and about a variant of the
                                  // claim; NULL for Lean's
  const char *route;
  uint32_t searched_below; // if the smallest was asked for: no smaller countermodel was found, and
  uint32_t excluded_size;  // the kernel confirmed that up to this size

  Episode episode;   // with the events of the search, and the obstructions that are known
  const char *limit; // what left it open, such as "the time limit"; NULL if the routes ran out
} Decision;

typedef struct Decider Decider;

// For the claims of one call, from up to `call->jobs` threads.
Decider *decider_open(Call *call, DeciderSettings settings);
void decider_close(Decider *decider);

// The claim has one goal. The decision lives in the arena of the diagnostics, until decision_free.
// `worker` is below `call->jobs`, and has one decision at a time.
Decision *decider_decide(Decider *decider, int worker, const Claim *claim, Laws hints,
                         Diagnostics *diagnostics);
// Settles it by the goal at this place of a checked certificate.
void decision_conclude(Decision *decision, const Evidence *evidence, size_t goal, Basis basis,
                       const char *route);
void decision_free(Decision *decision);
