// Formulas as SMT-LIB. Every name is made up here, so no text of a user's becomes syntax.
//
// What the solver has no theory for, such as a record's field or a collection's size, becomes an
// uninterpreted function. That loses facts and adds none, so `unsat` still holds of the formulas.
#pragma once

#include "language/logic/typing.h"
#include "support/base/buffer.h"

// A variable or a field, whose value a person wants to see in a counterexample.
typedef struct {
  Text name; // in the script
  Text shown;
} SmtShown;

// Start from `{.typing}`.
typedef struct {
  Typing *typing;
  bool is_inexact; // facts were lost, so a model of the script may be none of the formulas
  VEC(SmtShown) shown;

  Buffer declarations, assertions;
  Map sorts, symbols, bound, seen;
  size_t quantifier_depth;
  bool has_failed;
} SmtWriter;

// The assertion is named "a" and its label. Add all the formulas to the typing first, so that no
// type is found late. False, and nothing is asserted, if it cannot be written.
bool smt_assert(SmtWriter *writer, const Expr *formula, size_t label);
// The script, which ends with check-sat.
Text smt_script(SmtWriter *writer);
