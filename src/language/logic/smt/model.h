// A solver's model, evaluated again by our own evaluator.
#pragma once

#include "language/logic/explain.h"
#include "language/logic/smt/script.h"

typedef struct {
  Truth truth;     // of all the query's assertions together
  Model model;     // of the declared and the defined symbols
  Facts constants; // the declared ones that have values
} SmtModel;

// `model` is the answer to get-model. The result borrows from it.
SmtModel smt_model_check(Arena *arena, const SmtQuery *query, const Sexp *model, Budget *budget);
