// ProofIR's JSON form, as the Sugar protocol defines it.
#pragma once

#include "language/logic/expr.h"

// Each borrows the JSON's strings, and returns NULL after reporting an error with code `proofir`.
const Expr *proofir_read_formula(Arena *arena, const Json *json, Diagnostics *diagnostics);
const Sort *proofir_read_sort(Arena *arena, const Json *json, Diagnostics *diagnostics);

// Reading the result gives a formula with the same meaning. Numbers that a canonical record
// cannot hold are written as strings.
Json proofir_write_formula(Arena *arena, const Expr *formula);
Json proofir_write_sort(Arena *arena, const Sort *sort);
