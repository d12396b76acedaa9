// Atoms, flattened equations, and the JSON form of derivations.
#include "language/certificate/derivation.h"

#include <string.h>

static const char *const names[PREDICATE_COUNT] = {
    [PREDICATE_NONE] = "",
    [PREDICATE_EQUAL] = "equal",
    [PREDICATE_DIFFERENT] = "different",
    [PREDICATE_PRODUCT] = "product",
    [PREDICATE_PAIR] = "pair",
    [PREDICATE_NAME] = "name",
    [PREDICATE_ZERO] = "zero",
    [PREDICATE_LEAF] = "leaf",
    [PREDICATE_BELOW] = "below",
    [PREDICATE_AT_MOST] = "at-most",
    [PREDICATE_MEASURE] = "measure",
};

const char *predicate_name(Predicate predicate) {
  return names[predicate];
}

bool atom_equal(Atom a, Atom b) {
  return memcmp(&a, &b, sizeof a) == 0;
}

uint64_t atom_variables(Atom atom) {
  uint64_t variables = 0;
  for (size_t i = 0; i < predicate_arity(atom.predicate); i++)
    variables |= variable_bit(atom.at[i]);
  return variables;
}

uint64_t atoms_variables(Atoms atoms) {
  uint64_t variables = 0;
  VEC_EACH (atom, atoms)
    variables |= atom_variables(*atom);
  return variables;
}

bool atoms_contain(Atoms atoms, Atom atom) {
  VEC_EACH (other, atoms)
    if (atom_equal(*other, atom))
      return true;
  return false;
}

Atoms atoms_copy(Arena *arena, Atoms atoms) {
  return atoms_of_row(arena, atoms.items, atoms.count);
}

Atoms atoms_of_row(Arena *arena, const Atom *row, size_t room) {
  Atoms atoms = {};
  for (size_t i = 0; i < room && row[i].predicate != PREDICATE_NONE; i++)
    vec_push(arena, &atoms, row[i]);
  return atoms;
}

const Axiom *obligation_axiom(const Axiomatics *theory, const Obligation *obligation,
                              size_t number) {
  if (number < obligation->axiom_count)
    return &theory->axioms.items[number];
  return number == obligation->axiom_count ? obligation->induction : NULL;
}

static uint8_t flatten(Arena *arena, const Law *law, const Term *term, bool mirrored,
                       Atoms *products) {
  if (term->is_variable)
    return (uint8_t)term->index;
  uint8_t left = flatten(arena, law, term->arguments[mirrored], mirrored, products);
  uint8_t right = flatten(arena, law, term->arguments[!mirrored], mirrored, products);
  uint8_t value = (uint8_t)(law->variable_count + products->count);
  vec_push(arena, products, ATOM(PRODUCT, left, right, value));
  return value;
}

bool equation_flatten(Arena *arena, const Law *law, bool mirrored, FlatEquation *flat) {
  size_t operations = law->conclusion.left->size / 2 + (size_t)law->conclusion.right->size / 2;
  if (law->variable_count + operations > ATOM_VARIABLES)
    return false;
  *flat = (FlatEquation){};
  flat->left = flatten(arena, law, law->conclusion.left, mirrored, &flat->products);
  flat->right = flatten(arena, law, law->conclusion.right, mirrored, &flat->products);
  return true;
}

Json atoms_to_json(Arena *arena, Atoms atoms) {
  Json json = json_array();
  VEC_EACH (atom, atoms) {
    Json item = json_array();
    json_push(arena, &item, json_string(predicate_name(atom->predicate)));
    for (size_t i = 0; i < predicate_arity(atom->predicate); i++)
      json_push(arena, &item, json_integer(arena, atom->at[i]));
    json_push(arena, &json, item);
  }
  return json;
}

bool variable_from_json(const Json *json, uint8_t *variable) {
  int64_t value;
  if (!json_as_integer(json, &value) || value < 0 || value >= ATOM_VARIABLES)
    return false;
  *variable = (uint8_t)value;
  return true;
}

static bool atom_from_json(const Json *json, uint32_t allowed, Atom *atom) {
  *atom = (Atom){};
  for (int predicate = PREDICATE_NONE + 1; predicate < PREDICATE_COUNT; predicate++)
    if (text_is(json_as_text(json_at(json, 0)), predicate_name(predicate)))
      atom->predicate = (uint8_t)predicate;
  size_t arity = predicate_arity(atom->predicate);
  if (!(allowed >> atom->predicate & 1) || json_length(json) != 1 + arity)
    return false;
  for (size_t i = 0; i < arity; i++)
    if (!variable_from_json(json_at(json, 1 + i), &atom->at[i]))
      return false;
  return true;
}

bool atoms_from_json(Arena *arena, const Json *json, uint32_t allowed, Atoms *atoms) {
  if (!json_is(json, JSON_ARRAY) || json->count > MOST_ATOMS)
    return false;
  *atoms = (Atoms){};
  for (size_t i = 0; i < json->count; i++) {
    Atom atom;
    if (!atom_from_json(json_at(json, i), allowed, &atom))
      return false;
    vec_push(arena, atoms, atom);
  }
  return true;
}

Json derivations_to_json(Arena *arena, const Derivation *derivations, size_t count) {
  Json json = json_array();
  for (size_t i = 0; i < count; i++) {
    Json numbers = json_array();
    VEC_EACH (number, derivations[i])
      json_push(arena, &numbers, json_integer(arena, *number));
    json_push(arena, &json, numbers);
  }
  return json;
}

static bool derivation_from_json(Arena *arena, const Json *json, Derivation *derivation) {
  if (!json_is(json, JSON_ARRAY))
    return false;
  vec_reserve(arena, derivation, (size_t)json->count);
  for (size_t i = 0; i < json->count; i++) {
    int64_t number;
    if (!json_as_integer(json_at(json, i), &number) || number < 0 || number > UINT32_MAX)
      return false;
    vec_push(arena, derivation, (uint32_t)number);
  }
  return true;
}

const Derivation *derivations_from_json(Arena *arena, const Json *json, size_t count) {
  if (!json_is(json, JSON_ARRAY) || json->count != count)
    return NULL;
  Derivation *derivations = NEW_ARRAY(arena, Derivation, count);
  for (size_t i = 0; i < count; i++)
    if (!derivation_from_json(arena, json_at(json, i), &derivations[i]))
      return NULL;
  return derivations;
}
