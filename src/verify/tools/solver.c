// Runs a solver on one query, and reads its answer.
#include "verify/tools/solver.h"

#include "support/base/limits.h"
#include "support/os/process.h"

Solver solver_find(Arena *arena) {
  const char *z3 = program_find(arena, "z3");
  return z3 ? (Solver){"z3", z3} : (Solver){"cvc5", program_find(arena, "cvc5")};
}

Text solver_version(Arena *arena, const Solver *solver) {
  enum {
    SECONDS = 30
  };
  if (!solver->path)
    return TEXT("none");
  const Process process = {.arguments = (const char *[]){solver->path, "--version", NULL},
                           .deadline = clock_seconds() + SECONDS};
  const Text output = process_run(arena, &process).output;
  return text_copy(arena, text_slice(output, 0, text_find(output, "\n")));
}

static SolverAnswer undecided(SolverVerdict verdict, Text reason) {
  return (SolverAnswer){verdict, .reason = reason.data};
}

static SolverAnswer satisfied(Arena *arena, const SmtQuery *query, const Sexp *model,
                              const Budget *budget) {
  SolverAnswer answer = {SOLVER_SAT, .model = {.truth = TRUTH_UNKNOWN}};
  if (!model || sexp_starts(model, "error"))
    return answer;
  Budget checking = {.tick_limit = TICKS_PER_SECOND,
                     .memory_limit = budget->memory_limit,
                     .cancelled = budget->cancelled};
  Buffer text = {.arena = arena};
  sexp_write(&text, model);
  answer.model_text = buffer_text(&text);
  answer.model = smt_model_check(arena, query, model, &checking);
  return answer.model.truth == TRUTH_FALSE
             ? undecided(SOLVER_UNKNOWN, TEXT("the solver's model does not meet the assertions"))
             : answer;
}

SolverAnswer solver_ask(Arena *arena, const Solver *solver, const SmtQuery *query, bool wants_core,
                        const Budget *budget) {
  if (!solver->path)
    return undecided(SOLVER_UNKNOWN, TEXT(SOLVER_MISSING));
  const char *const z3[] = {solver->path, "-smt2", "-in", "smt.core.minimize=true", NULL};
  const char *const cvc5[] = {solver->path, "--lang=smt2", "--strings-exp", NULL};
  const Text script =
      text_format(arena, "(set-option :produce-models true)\n%s%s(get-model)\n%s",
                  wants_core ? "(set-option :produce-unsat-cores true)\n" : "",
                  smt_query_text(arena, query).data, wants_core ? "(get-unsat-core)\n" : "");
  const Process process = {strcmp(solver->name, "z3") == 0 ? z3 : cvc5, .input = script,
                           .deadline = budget->deadline, .memory_limit = LIMIT_SEARCH_BYTES,
                           .cancelled = budget->cancelled};
  const ProcessResult result = process_run(arena, &process);
  if (result.end != PROCESS_EXITED)
    return undecided(SOLVER_UNKNOWN, text_format(arena, "%s %s", solver->name,
                                                 process_describe_end(arena, &result)));
  // Only the first line is the verdict: a solver goes on after an error, without the faulty
  // command.
  Text rest = result.output, first = {};
  text_split(&rest, '\n', &first);
  const Sexp *replies = sexp_read(arena, rest, &(Diagnostics){.arena = arena});
  if (text_is(first, "sat"))
    return satisfied(arena, query, sexp_at(replies, 0), budget);
  if (text_is(first, "unsat"))
    return (SolverAnswer){SOLVER_UNSAT, .core = sexp_starts(sexp_at(replies, 1), "error")
                                                    ? NULL
                                                    : sexp_at(replies, 1)};
  const bool is_mistake = text_starts_with(first, "(error") && !text_contains(first, "memory");
  return undecided(is_mistake ? SOLVER_REFUSED : SOLVER_UNKNOWN,
                   text_format(arena, "%s answered %.*s", solver->name,
                               TEXT_ARGS(first.size ? first : TEXT("nothing"))));
}
