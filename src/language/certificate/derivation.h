// Proofs by cases, in coherent logic. The certificates of infinite magmas share them.
//
// A construction gives a Axiomatics: axioms that hold in its magma, and obligations, which are sets
// of assumptions that must be shown contradictory. A Derivation discharges one obligation. It names
// every axiom and every premise that it uses, so checking it needs no search.
#pragma once

#include "language/algebra/law.h"
#include "support/json/json.h"

enum {
  ATOM_PLACES = 3,
  ATOM_VARIABLES = 64, // the variables of an axiom or an obligation are below this
  MOST_ATOMS = 250,    // in one conjunction
};

typedef enum {
  PREDICATE_NONE, // ends a list in a table
  PREDICATE_EQUAL,
  PREDICATE_DIFFERENT,
  PREDICATE_PRODUCT, // a ◇ b = c
  // Those of tree magmas; see tree.h.
  PREDICATE_PAIR,
  PREDICATE_NAME,
  PREDICATE_ZERO,
  PREDICATE_LEAF,
  PREDICATE_BELOW,
  PREDICATE_AT_MOST,
  PREDICATE_MEASURE,
  PREDICATE_COUNT
} Predicate;

typedef struct {
  uint8_t predicate;
  uint8_t at[ATOM_PLACES]; // variables; the places past the predicate's arity are zero
} Atom;

#define ATOM(predicate, ...) ((Atom){PREDICATE_##predicate, {__VA_ARGS__}})

typedef VEC(Atom) Atoms; // a conjunction

// Where the premises hold, so does one of the cases, for some values of the variables that only
// that case has. With no case, the premises are contradictory.
typedef struct {
  const char *name;
  Atoms premises;
  VEC(Atoms) cases;
} Axiom;

typedef struct {
  Atoms assumptions;
  size_t axiom_count;     // it may use this many of the theory's axioms,
  const Axiom *induction; // and this one, if any, under the next number
} Obligation;

typedef struct {
  VEC(Axiom) axioms;
  VEC(Obligation) obligations;
} Axiomatics;

// A step is the number of an axiom, then the number of a fact for each of its premises, then a
// derivation for each of its cases. Facts are numbered along a branch: first the assumptions, then
// the atoms of each case on the way. An equality among the facts makes its two variables one.
typedef VEC(uint32_t) Derivation;

const char *predicate_name(Predicate predicate);

static inline size_t predicate_arity(Predicate predicate) {
  switch (predicate) {
  case PREDICATE_NONE:
    return 0;
  case PREDICATE_ZERO:
  case PREDICATE_LEAF:
  case PREDICATE_MEASURE:
    return 1;
  case PREDICATE_PRODUCT:
  case PREDICATE_PAIR:
    return 3;
  default:
    return 2;
  }
}

// Sets of variables are sets of bits.
static inline uint64_t variable_bit(size_t variable) {
  return UINT64_C(1) << variable;
}

static inline Atom atom_renamed(Atom atom, const uint8_t *renaming) {
  for (size_t i = 0; i < predicate_arity(atom.predicate); i++)
    atom.at[i] = renaming[atom.at[i]];
  return atom;
}

static inline bool atom_compares(Atom atom) {
  return atom.predicate == PREDICATE_BELOW || atom.predicate == PREDICATE_AT_MOST;
}

bool atom_equal(Atom a, Atom b);
uint64_t atom_variables(Atom atom);
uint64_t atoms_variables(Atoms atoms);
bool atoms_contain(Atoms atoms, Atom atom);
Atoms atoms_copy(Arena *arena, Atoms atoms);
// The atoms of a row in a table, up to the first PREDICATE_NONE.
Atoms atoms_of_row(Arena *arena, const Atom *row, size_t room);

// The axiom with this number, or NULL if the obligation may not use it.
const Axiom *obligation_axiom(const Axiomatics *theory, const Obligation *obligation,
                              size_t number);

// An equation as one product for each operation, innermost first. The law's variables keep their
// numbers, and each product's value takes the next.
typedef struct {
  Atoms products;
  uint8_t left; // the value of that side
  uint8_t right;
} FlatEquation;

// With `mirrored`, flattens the law's mirror image. False if it needs too many variables.
bool equation_flatten(Arena *arena, const Law *law, bool mirrored, FlatEquation *flat);

// [["product", 0, 1, 2], ...]. The reader takes only the relations in `allowed`, a set of bits.
Json atoms_to_json(Arena *arena, Atoms atoms);
bool atoms_from_json(Arena *arena, const Json *json, uint32_t allowed, Atoms *atoms);
bool variable_from_json(const Json *json, uint8_t *variable);

// An array of `count` derivations, each an array of numbers. The reader returns NULL on a fault.
Json derivations_to_json(Arena *arena, const Derivation *derivations, size_t count);
const Derivation *derivations_from_json(Arena *arena, const Json *json, size_t count);
