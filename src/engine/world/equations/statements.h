// The statements of a call, one after another: its arguments as one problem, or the problems of the
// files that they name. Files of lines are streamed.
#pragma once

#include "engine/world/call.h"
#include "engine/world/equations/problem.h"

typedef struct Statements Statements;

// NULL, and the call fails, if the arguments are neither.
Statements *statements_open(Call *call);
void statements_close(Statements *statements);
bool statements_are_files(const Statements *statements);
// False at the end. The statement lives as long as both `arena` and the stream.
bool statements_next(Statements *statements, Arena *arena, Statement *statement,
                     Diagnostics *diagnostics);
// How much of the input has been taken, from 0 to 1, or negative if its size is not known.
double statements_progress(const Statements *statements);

// The laws of the command line as one statement: the hypotheses, then the goal.
Statement statement_of_arguments(Arena *arena, const char *const *arguments, size_t count);

// The one problem that the call's arguments state, in its arena. False after failing the call.
bool call_problem(Call *call, Problem *problem);
