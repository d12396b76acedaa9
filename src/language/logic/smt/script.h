// An SMT-LIB script, as the questions that it asks.
#pragma once

#include "language/logic/smt/sexp.h"

typedef struct SmtCommand SmtCommand;

// One check-sat, with the declarations and assertions that are in force there.
typedef struct {
  const Sexp *check;
  const SmtCommand *last;
} SmtQuery;

typedef VEC(SmtQuery) SmtQueries;
typedef VEC(const Sexp *) SmtCommands;

// Commands that print or set options are left out, and any that is not standard is an error, so a
// script can neither forge the solver's answer nor have it touch a file. False on an error.
bool smt_script_read(Arena *arena, Text text, SmtQueries *queries, Diagnostics *diagnostics);
// In order, and without the check.
SmtCommands smt_query_commands(Arena *arena, const SmtQuery *query);
// A script that asks this question alone.
Text smt_query_text(Arena *arena, const SmtQuery *query);
