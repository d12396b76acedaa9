// The world of SMT-LIB scripts: each check-sat is one claim.
#include "engine/world/attest.h"
#include "engine/world/world.h"
#include "verify/boundary/solver_door.h"

enum {
  SECONDS = 10
};

static bool find_verifier(Arena *arena, const char **note) {
  const Solver solver = solver_find(arena);
  *note = solver.path ? solver_version(arena, &solver).data : SOLVER_MISSING;
  return solver.path;
}

static SolverCase case_under(Arena *arena, const ClaimTerms *terms) {
  const Solver solver = solver_find(arena);
  return (SolverCase){solver, solver_version(arena, &solver), .terms = terms};
}

static void *prepare(Call *call) {
  const SolverCase prepared = case_under(&call->arena, attest_terms(call));
  return arena_copy(&call->arena, &prepared, sizeof prepared);
}

static void add_model(Answer *answer, const SolverAnswer *said) {
  const bool is_checked = said->model.truth == TRUTH_TRUE;
  answer_set(answer, "model", facts_json(answer->diagnostics.arena, said->model.constants));
  answer_set(answer, "model_text", said->model_text.data ? json_text(said->model_text) : (Json){});
  answer_set(answer, "model_checked", json_boolean(is_checked));
  buffer_add_string(&answer->text,
                    is_checked ? "sat, and our evaluator confirms the model"
                               : "sat, on the solver's word; our evaluator lacks this theory");
}

static void check_query(Subject *subject, const SolverCase *asked, Answer *answer) {
  SolverAnswer said = {.verdict = SOLVER_UNSAT};
  const Budget budget = attest_budget(
      subject->call, 0,
      call_has(subject->call, "timeout") ? call_number(subject->call, "timeout") : SECONDS);
  if (!attest_recall(subject->call, solver_claim(subject->arena, asked), answer))
    attest_ruling(subject->call, solver_door(subject->arena, asked, &budget, &said), answer);
  if (said.verdict == SOLVER_REFUSED)
    answer->verdict = VERDICT_ERROR;
  VEC_EACH (diagnostic, answer->diagnostics.list)
    diagnostic->span = asked->query->check->span;
  answer_set(answer, "solver", json_text(asked->version));
  buffer_printf(&answer->text, "%s: %s: ", answer->id.text.data, verdict_name(answer->verdict));
  if (said.verdict == SOLVER_SAT)
    add_model(answer, &said);
  else if (said.verdict == SOLVER_UNSAT)
    buffer_printf(&answer->text, "unsat, on the word of %s", asked->version.data);
  else
    buffer_add_string(&answer->text, "not decided");
  buffer_add_byte(&answer->text, '\n');
}

static void check(Subject *subject) {
  Diagnostics diagnostics = {.arena = subject->arena};
  SolverCase asked = *(const SolverCase *)subject->prepared;
  SmtQueries queries = {};
  Text text = {};
  if (!call_read_text(subject->call, subject->arena, subject->path, &text, &diagnostics) ||
      !smt_script_read(subject->arena, text, &queries, &diagnostics)) {
    subject_fail(subject, &diagnostics, text);
    return;
  }
  for (size_t i = 0; i < queries.count; i++) {
    Answer *answer = subject_answer(
        subject, queries.count == 1 ? text_of(subject->path)
                                    : text_format(subject->arena, "%s#%zu", subject->path, i + 1));
    asked.query = &queries.items[i];
    check_query(subject, &asked, answer);
    diagnostics_locate(&answer->diagnostics, subject->path, text, 1);
  }
}

static bool replay(Replay *replay) {
  const Exhibit *script = body_claim_follow(replay->claim, "subjectBodyCid");
  SmtQueries queries = {};
  if (!text_is(replay->kind, CLAIM_SMT) || !script ||
      !smt_script_read(replay->arena, script->bytes, &queries, replay->diagnostics))
    return false;
  SolverCase asked = case_under(replay->arena, &replay->terms);
  asked.query = queries.items;
  const Budget budget = attest_budget(replay->call, 0, SECONDS);
  replay->ruling = solver_door(replay->arena, &asked, &budget, &(SolverAnswer){});
  return true;
}

static bool recognises(Text bytes) {
  return text_contains(bytes, "(check-sat");
}

const World smt_world = {
    .name = "smt",
    .parses = "SMT-LIB 2.6 scripts",
    .routes = "one run of the solver for each check-sat",
    .verifies = "unsat, by Z3 or cvc5; a counter-model, again by the built-in evaluator",
    .verifier = find_verifier,
    .extensions = ".smt2",
    .recognises = recognises,
    .prepare = prepare,
    .check = check,
    .replay = replay,
};
