// A context-free grammar as a recursive transition network: an automaton for each rule, whose
// states may call other rules. This is the form that the Earley parser runs.
#pragma once

#include "language/grammar/text/rules.h"

typedef enum {
  STATE_CHARACTER, // takes one character of `set`
  STATE_SPLIT,     // goes to `next` and, with less priority, to `other`
  STATE_CALL,      // runs the procedure `other`, and then goes to `next`
  STATE_RETURN,
  STATE_ACCEPT,
  // An exception A - B is a procedure that runs both. B ends in a veto of the place where it ends.
  STATE_RETURN_UNLESS_VETOED, // `other` is its stratum: lower ones are decided first
  STATE_VETO,
  STATE_VETO_ALL_LATER, // B would also match whatever more A can take
} StateKind;

// A lookahead set has a bit for each ASCII character, and one for all the others.
enum {
  LOOKAHEAD_BEYOND_ASCII = 128,
  LOOKAHEAD_WORDS = 3
};

typedef struct {
  StateKind kind;
  uint32_t next, other;
  bool may_return;                 // without taking a character
  uint64_t first[LOOKAHEAD_WORDS]; // the characters that it may take first
  const CharacterSet *set;
} State;

typedef struct {
  uint32_t entry;
  const Rule *rule; // NULL for an exception, or a rule that trees leave out
} Procedure;

typedef struct {
  VEC(State) states;
  VEC(Procedure) procedures;
  uint32_t entry;
  bool derives; // every rule is a call, so that it can appear in a tree
} Network;

// The rules must be linked. NULL after failing the compilation.
const Network *network_build(const Rules *rules, bool derives);
