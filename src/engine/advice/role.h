// Role objects: subterms that recur in a law and its proofs, proposed as operations of their own.
#pragma once

#include "language/algebra/law.h"
#include "support/base/map.h"

typedef struct {
  const Term *definition; // over the variables 0 and perhaps 1, in order of first appearance
  size_t occurrences;
} Role;

// Start from a zeroed one.
typedef struct {
  VEC(Role) list;
  Map places;
} Roles;

// Counts the law's subterms of one or two variables, but for a lone operation on variables.
void roles_observe(Arena *arena, Roles *roles, const Signature *signature, const Law *law);
void roles_sort(Roles *roles); // the commonest first; nothing more can be observed

typedef struct {
  const char *property; // such as "is an involution"
  Law law;
} Conjecture;

typedef VEC(Conjecture) Conjectures;

// What might hold of the role, over a magma.
Conjectures role_conjectures(Arena *arena, const Role *role);
