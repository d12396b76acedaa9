// Finds the places in a branch where a conjunction holds, apart from its comparisons.
#pragma once

#include "propose/refute/tree/branch.h"

typedef struct Match Match;
struct Match {
  const Branch *branch;
  Atoms pattern; // its comparisons come last
  // Sees each place in turn, until it returns true. It must not change the branch before then.
  bool (*accept)(Match *match);
  void *context;

  Binding binding; // what is bound at the start stays so
  Known found[BRANCH_NODES];
  size_t found_count;
};

// Sets up a match with nothing bound.
void match_start(Match *match, const Branch *branch, Atoms pattern, bool (*accept)(Match *match),
                 void *context);
// Binds a variable of the pattern. False if it is bound to another.
bool match_bind(Match *match, uint8_t variable, uint8_t value);
// Whether some place was accepted. If so, the match still describes it.
bool match_run(Match *match);

// Where the pattern was found: how many of its comparisons are neither known to hold nor known to
// fail, or SIZE_MAX if one fails. Stores the first that is undecided.
size_t match_undecided(const Match *match, Atom *first);
