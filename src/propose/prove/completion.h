// Unfailing completion (Bachmair, Dershowitz and Plaisted), extended to Horn clauses by always
// selecting a premise. It knows nothing of goals: its caller steps it and looks at the rules.
#pragma once

#include "propose/prove/passive.h"
#include "propose/prove/rewrite.h"
#include "propose/prove/score.h"
#include "propose/prove/sites.h"
#include "propose/prove/unify.h"

typedef struct {
  Scoring scoring;
  RewriteMode pair_rewriting; // how far a critical pair is simplified before it is scored
  bool prime_pairs_only;      // skip an overlap whose redex can be rewritten further inside
} Heuristics;

typedef struct {
  Arena *arena;
  Heuristics heuristics;
  Rewriter rewriter;
  Unifier unifier;
  Passive passive;
  VEC(Fact *) facts; // by id; a fact's rules have the ids 2 id and 2 id + 1
  VEC(const Rule *) clauses;
  VEC(const Cell *) hints;
  SiteList *subterms, *left_sides; // by head symbol
  bool *commutes, *associates, *is_ac;
  Cell *conclusion; // scratch, of the rewriter's capacity
  Trace trace;      // scratch
  Fact *newest;     // the fact that the last step made active, whose inferences are still owed
  bool has_ac;
  bool incomplete; // something was dropped that was not redundant
} Completion;

typedef enum {
  PROGRESS_NONE,     // what was selected turned out to be redundant
  PROGRESS_NEW_FACT, // `newest` is in use
  PROGRESS_COLLAPSE, // `newest` equates a variable to a term without it, so all terms are equal
  PROGRESS_CONTRADICTION, // `newest` is a denial with no premise left
  PROGRESS_EXHAUSTED,     // nothing waits: the rules are ground convergent, unless `incomplete`
} Progress;

// Everything lives in `arena`. Facts may have up to `capacity` cells.
Completion *completion_new(Arena *arena, Order order, size_t symbol_count, size_t capacity,
                           Heuristics heuristics);

// Adds a fact ahead of everything that waits. Its terms are copied, and are the sides of its
// conclusion and then of each premise.
void completion_assume(Completion *completion, Origin origin, const Cell *terms,
                       size_t premise_count);

// Favours every equation of which this one, two consecutive sides that outlive the completion, is
// an instance.
void completion_hint(Completion *completion, const Cell *sides);

// Draws the inferences of the newest fact, then selects one conclusion.
Progress completion_step(Completion *completion);

static inline uint64_t completion_ticks(const Completion *completion) {
  return completion->rewriter.ticks + completion->unifier.ticks;
}

static inline const Rule *completion_rule(const Completion *completion, uint32_t id) {
  const Fact *fact = completion->facts.items[id / 2];
  return id % 2 == 0 ? &fact->forward : &fact->backward;
}
