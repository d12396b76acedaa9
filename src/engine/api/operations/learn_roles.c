// lawbook learn roles: operations that a law's proofs keep using, and what holds of them.
#include "engine/advice/proposal.h"
#include "engine/advice/role.h"
#include "engine/api/operation.h"
#include "engine/world/advice_write.h"
#include "engine/world/equations/decider.h"
#include "engine/world/equations/proofs.h"
#include "engine/world/equations/statements.h"
#include "engine/world/session.h"
#include "language/algebra/notation.h"

static const Option options[] = {
    {"top", LAWBOOK_OPTION_INTEGER, "N", "how many roles", "4", .least = 1, .most = 100},
    {"timeout", LAWBOOK_OPTION_NUMBER, "SECONDS", "for each conjecture", "0.2", .most = 1e9},
    {},
};

typedef struct {
  Call *call;
  Claim claim; // whose hypotheses are the laws
  Roles roles;
} Study;

static void observe_proof(void *context, const Certificate *certificate, const Proof *proof) {
  Study *study = context;
  const Claim *claim = &certificate->claim;
  if (claim->hypothesis_count != 1 ||
      !law_variant(&study->call->arena, claim->hypotheses, study->claim.hypotheses, NULL, NULL))
    return;
  for (size_t i = 0; i < proof->lemma_count; i++)
    roles_observe(&study->call->arena, &study->roles, claim->signature, &proof->lemmas[i].law);
}

// Each conjecture goes to the verifier. A countermodel is the witness that the role is not trivial
// in that way.
static Json propose(Study *study, Decider *decider, const Role *role) {
  Arena *arena = &study->call->arena;
  const Conjectures conjectures = role_conjectures(arena, role);
  Buffer summary = {.arena = arena}, identity = {.arena = arena};
  buffer_add_string(&summary,
                    term_variable_bound(role->definition) == 1 ? "f(x) := " : "f(x,y) := ");
  term_write(&summary, study->claim.signature, NULL, role->definition);
  Json fields = json_object(), results = json_array();
  json_set(arena, &fields, "definition", json_text(text_copy(arena, buffer_text(&summary))));
  buffer_printf(&summary, ", seen %zu time%s.", role->occurrences, plural(role->occurrences));
  size_t counts[VERDICT_COUNT] = {};
  VEC_EACH (conjecture, conjectures) {
    Claim claim = study->claim;
    claim.goals = &conjecture->law;
    Diagnostics diagnostics = {.arena = arena};
    Decision *decision = decider_decide(decider, 0, &claim, (Laws){}, &diagnostics);
    Json result = json_object();
    json_set(arena, &result, "property", json_string(conjecture->property));
    json_set(arena, &result, "law", json_text(law_text(arena, claim.signature, claim.goals)));
    json_set(arena, &result, "verdict", json_string(verdict_name(decision->verdict)));
    json_set(arena, &result, "certificate",
             decision->evidence ? cid_json(arena, &evidence_record(decision->evidence)->cid)
                                : (Json){});
    json_push(arena, &results, result);
    if (decision->verdict == VERDICT_TRUE)
      buffer_printf(&summary, " Proved: it %s.", conjecture->property);
    counts[decision->verdict]++;
    decision_free(decision);
  }
  buffer_printf(&summary, " Of %zu conjectures, %zu have a countermodel and %zu are open.",
                conjectures.count, counts[VERDICT_FALSE], counts[VERDICT_OPEN]);
  json_set(arena, &fields, "conjectures", results);
  claim_write(&identity, &study->claim);
  term_write(&identity, study->claim.signature, NULL, role->definition);
  const Text label = law_label(arena, study->claim.signature, study->claim.hypotheses);
  return proposal_offer(session_book(study->call->session), arena, "role", buffer_text(&identity),
                        text_format(arena, "Under %s, %s", label.data, buffer_text(&summary).data),
                        fields);
}

static void run(Call *call) {
  Problem problem;
  vec_push(&call->arena, &call->arguments,
           call->arguments.items[0]); // as a goal, which is not used
  if (!call_problem(call, &problem))
    return;
  Study study = {call, .claim = problem.claim};
  if (!claim_is_magma(&study.claim)) {
    call_fail(call, "roles are found for an equation of one binary operation");
    return;
  }
  roles_observe(&call->arena, &study.roles, study.claim.signature, study.claim.hypotheses);
  if (!book_each_proof(call, observe_proof, &study))
    return;
  roles_sort(&study.roles);
  Decider *decider = decider_open(call, (DeciderSettings){.seconds = call_number(call, "timeout")});
  Json proposals = json_array();
  for (size_t i = 0; i < MIN(study.roles.list.count, (size_t)call_integer(call, "top")); i++)
    json_push(&call->arena, &proposals, propose(&study, decider, &study.roles.list.items[i]));
  decider_close(decider);
  proposals_print(call, &proposals, "No subterm recurs in this law and its proofs.");
}

const Operation learn_roles_operation = {
    .about = {"learn roles", "LAW",
              "name the subterms that recur in a law's proofs, and test conjectures about them",
              .served = true, .is_slow = true},
    .least_arguments = 1,
    .most_arguments = 1,
    .options = {options},
    .run = run,
};
