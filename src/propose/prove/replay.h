// Turning the recorded rewrites of a search into the steps of a proof.
//
// New symbols are unfolded and parameters become variables, so the steps speak of the claim's
// signature alone. A derived Horn clause is never a lemma: its steps go where it is used.
#pragma once

#include "language/certificate/proof.h"
#include "propose/prove/search.h"

typedef VEC(Step) Steps;

// What the variables and parameters of flatterms stand for in the law being shown. A NULL entry may
// be anything, and stands for variable 0.
typedef struct {
  const Term **variables;
  const Term **parameters;
} Scope;

typedef enum {
  ROLE_UNUSED,
  ROLE_SILENT,   // it says nothing once the new symbols are unfolded
  ROLE_UNFOLDED, // its own steps stand in for it
  ROLE_CITED,
} Role;

// How a fact appears in the proof.
typedef struct {
  Role role;
  Citation cites;
  uint32_t index;
  bool assumes;    // it rests on the goal's premises, and as a lemma it has them too
  VEC(Cell) atoms; // the variable or parameter that each variable of the cited law stands for
} Appearance;

typedef struct {
  Arena *arena;
  const Search *search;
  Appearance *appearances; // by fact id
  const Term *anything;    // variable 0
} Replay;

const Term *replay_term(const Replay *replay, const Cell *term, Scope scope);
// Appends the steps that lead from one side of an equation to the other, as `rule` reads it.
// `scope` is that of its fact. `premises` show the fact's premises.
void replay_use(const Replay *replay, const Rule *rule, Scope scope, const Chain *premises,
                Steps *steps);
// Appends the steps that show the conclusion of an inferred fact from its parents.
void replay_origin(const Replay *replay, const Fact *fact, Scope scope, const Chain *premises,
                   Steps *steps);
// Appends the steps that show a goal whose sides met.
void replay_goal(const Replay *replay, const Goal *goal, Scope scope, Steps *steps);
