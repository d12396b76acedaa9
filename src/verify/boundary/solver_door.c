// Witnesses a solver's `unsat`, and nothing else.
#include "verify/boundary/solver_door.h"

#include "verify/boundary/door.h"

BodyClaim *solver_claim(Arena *arena, const SolverCase *asked) {
  BodyClaim *claim = body_claim_new(arena, asked->terms, CLAIM_SMT, "SmtBodyClaim");
  body_claim_artifact(claim, "subjectBodyCid", smt_query_text(arena, asked->query));
  body_claim_verifier(claim, verifier_description(arena, asked->solver.name, asked->version));
  return claim;
}

Ruling solver_door(Arena *arena, const SolverCase *asked, const Budget *budget,
                   SolverAnswer *answer) {
  BodyClaim *claim = solver_claim(arena, asked);
  Ruling refusal;
  *answer = (SolverAnswer){.verdict = SOLVER_UNKNOWN};
  if (!door_admits(claim, &refusal))
    return refusal;
  *answer = solver_ask(arena, &asked->solver, asked->query, false, budget);
  if (answer->verdict == SOLVER_SAT)
    return ruling_refuse(claim, REFUSAL_VERIFIER_REJECTED,
                         "the assertions can all hold, so the property fails%s%s",
                         answer->model.constants.count ? " where " : "",
                         facts_text(arena, answer->model.constants).data);
  if (answer->verdict != SOLVER_UNSAT)
    return ruling_refuse(claim, REFUSAL_VERIFIER_UNDECIDED, "%s", answer->reason);
  Json findings = record_new(arena, "SolverWord");
  json_set(arena, &findings, "claim",
           cid_json(arena, &dossier_root(&body_claim_state(claim)->dossier)->cid));
  json_set(arena, &findings, "answer", json_string("unsat"));
  return door_witness(claim, FORM_VERIFIED_PROOF, findings);
}
