// The rounds of proposal, check and feedback.
#include "engine/world/equations/consult.h"

#include "engine/report/lean.h"
#include "engine/world/equations/cayley.h"
#include "engine/world/equations/trial.h"
#include "engine/world/lean/audit.h"
#include "engine/world/session.h"
#include "language/algebra/codec.h"
#include "language/algebra/notation.h"
#include "propose/outside/proposer.h"
#include "support/base/utf8.h"
#include "verify/boundary/kernel_door.h"

enum {
  SECONDS_PER_ROUND = 300,
  SECONDS_WITH_LEMMAS = 10
};

const Option consult_options[] = {
    {"proposer", LAWBOOK_OPTION_TEXT, "COMMAND",
     "a program that proposes proofs or tables for what stays open", .local = true},
    {"rounds", LAWBOOK_OPTION_INTEGER, "N", "how often the proposer may try each problem", "3", 1,
     1000, .local = true},
    {},
};

struct Consultant {
  Call *call;
  const Proposer *proposer;
  LeanWorkshop *workshop;
};

typedef struct {
  Consultant *consultant;
  Decision *decision;
  Arena *arena;
  Text skeletons[2]; // of the claim, and of its negation
  const char *failure, *detail;
} Round;

Consultant *consultant_open(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  const Proposer *proposer =
      call_has(call, "proposer")
          ? proposer_open(&call->arena, call_text(call, "proposer"), &diagnostics)
          : NULL;
  if (diagnostics.list.count)
    call_fail_with(call, &diagnostics);
  return proposer
             ? arena_copy(&call->arena,
                          &(Consultant){call, proposer, call_lean_workshop(call, &call->arena)},
                          sizeof(Consultant))
             : NULL;
}

static bool fail(Round *round, const char *failure, const char *detail) {
  round->failure = failure;
  round->detail = detail;
  return false;
}

static bool settle(Round *round, const Evidence *evidence, bool is_true) {
  Decision *decision = round->decision;
  decision->evidence = evidence;
  decision->certificate = evidence_certificate(evidence);
  decision->verdict = is_true ? VERDICT_TRUE : VERDICT_FALSE;
  decision->basis = BASIS_VERIFIED;
  decision->route = "proposer";
  decision->ticket = book_add(session_book(round->consultant->call->session), evidence);
  return true;
}

static bool try_certificate(Round *round, const Certificate *certificate, const char *malformed) {
  if (!certificate)
    return fail(round, "malformed", malformed);
  if (certificate->claim.goal_count != 1 ||
      !claim_variant(round->arena, &certificate->claim, &round->decision->claim) ||
      !certificate_answers(certificate, round->decision->finite))
    return fail(round, "wrong-statement", "the certificate does not answer this claim");
  Budget budget = recheck_budget();
  Check check = {round->arena, &budget, NULL};
  const Evidence *evidence = boundary_check_certificate(round->arena, &check, certificate);
  return evidence ? settle(round, evidence, certificate->kind->conclusion != CONCLUDES_FALSE)
                  : fail(round, "kernel-refused", check.fault);
}

static bool try_table(Round *round, const Json *table) {
  const char *fault = NULL;
  const Certificate *certificate =
      table_proposal(round->arena, &round->decision->claim, table, &fault);
  return certificate ? try_certificate(round, certificate, NULL) : fail(round, "bad-table", fault);
}

// The lemmas guide the prover, which fills in the steps.
static bool try_lemmas(Round *round, const Json *lemmas) {
  Diagnostics faults = {.arena = round->arena};
  const Claim *claim = &round->decision->claim;
  Signature signature = signature_copy(round->arena, claim->signature);
  Law *hints = NEW_ARRAY(round->arena, Law, json_length(lemmas));
  for (size_t i = 0; i < json_length(lemmas); i++)
    if (!law_read(&(LawReader){round->arena, &signature, &faults}, json_as_text(json_at(lemmas, i)),
                  0, &hints[i]) ||
        signature.count != claim->signature->count)
      return fail(round, "malformed",
                  faults.list.count ? faults.list.items->message
                                    : "a lemma uses a symbol that the claim lacks");
  Decider *decider = decider_open(round->consultant->call,
                                  (DeciderSettings){SECONDS_WITH_LEMMAS, .read_only = true});
  Decision *guided =
      decider_decide(decider, 0, claim, (Laws){hints, json_length(lemmas), 0}, &faults);
  const Certificate *proof =
      guided->evidence ? certificate_copy(round->arena, guided->certificate) : NULL;
  decision_free(guided);
  decider_close(decider);
  return proof ? try_certificate(round, proof, NULL)
               : fail(round, "gap", "the goal was not reached with these lemmas");
}

// A whole file, or just the proof of the skeleton's theorem.
static bool try_lean(Round *round, Text code, bool is_true) {
  const Text skeleton = round->skeletons[!is_true];
  LeanWorkshop *workshop = round->consultant->workshop;
  if (!text_contains(code, "class Magma"))
    code = text_format(round->arena, "%.*s%.*s\n", (int)(skeleton.size - strlen("sorry\n")),
                       skeleton.data, TEXT_ARGS(code));
  const LeanModule *module =
      lean_workshop_load(workshop, &(LeanSource){.text = code}, &(LeanSource){.text = skeleton});
  LeanCase *lean = lean_case_new(round->arena, workshop, module, NULL);
  const Ruling ruling = lean_door(lean, lean_case_claim(lean, NULL, (Text){}));
  if (ruling.evidence)
    return settle(round, ruling.evidence, is_true);
  const LeanReport *report = lean_case_report(lean);
  const Diagnostic *error = diagnostics_error(&report->diagnostics);
  for (size_t i = 0; !error && i < json_length(report->findings); i++)
    error =
        lean_objection(round->arena, policy_default(round->arena), json_at(report->findings, i));
  return fail(round, error ? error->code : "lean-sorry", ruling.message);
}

static bool try_reply(Round *round, Text reply) {
  Diagnostics faults = {.arena = round->arena};
  const Json *json = utf8_accept(&reply, &faults) ? json_read(round->arena, reply, &faults) : NULL;
  const Json *code = json_get(json, "lean") ? json_get(json, "lean") : json_get(json, "code"),
             *verdict = json_get(json, "verdict");
  if (json_is(code, JSON_STRING))
    return try_lean(round, code->text,
                    !(text_is(json_as_text(verdict), "false") ||
                      (json_is(verdict, JSON_BOOLEAN) && !verdict->boolean)));
  if (json_get(json, "table"))
    return try_table(round, json_get(json, "table"));
  if (json_get(json, "lemmas"))
    return try_lemmas(round, json_get(json, "lemmas"));
  if (!json_get(json, "certificate"))
    return fail(round, "malformed",
                json ? "a reply holds `lean`, `table`, `lemmas` or `certificate`"
                     : diagnostics_error(&faults)->message);
  const Certificate *certificate =
      certificate_from_json(round->arena, json_get(json, "certificate"), &faults);
  return try_certificate(round, certificate,
                         certificate ? NULL : diagnostics_error(&faults)->message);
}

static Json question_of(Round *round, const Json *id) {
  Arena *arena = round->arena;
  const Claim *claim = &round->decision->claim;
  Json question = json_object(), hypotheses = json_array(), skeletons = json_object();
  for (size_t i = 0; i < claim->hypothesis_count; i++)
    json_push(arena, &hypotheses,
              json_text(law_text(arena, claim->signature, &claim->hypotheses[i])));
  for (int is_false = 0; is_false < 2; is_false++) {
    LeanFile *file = lean_file_new();
    const bool is_finite = round->decision->finite;
    // An infinite countermodel would say nothing of finite algebras.
    lean_file_add_skeleton(file, TEXT("claim"), claim,
                           is_finite  ? STANCE_HOLDS_IF_FINITE
                           : is_false ? STANCE_FAILS
                                      : STANCE_HOLDS);
    round->skeletons[is_false] = is_finite && is_false
                                     ? TEXT("theorem no_statement : False := sorry\n")
                                     : text_copy(arena, lean_file_text(file));
    json_set(arena, &skeletons, is_false ? "false" : "true", json_text(round->skeletons[is_false]));
    lean_file_free(file);
  }
  json_set(arena, &question, "task", json_string("implication"));
  json_set(arena, &question, "id", *id);
  json_set(arena, &question, "hypotheses", hypotheses);
  json_set(arena, &question, "goal", json_text(law_text(arena, claim->signature, claim->goals)));
  json_set(arena, &question, "claim", claim_to_json(arena, claim));
  json_set(arena, &question, "skeletons", skeletons);
  return question;
}

void consult(Consultant *consultant, Decision *decision, const Json *id) {
  Call *call = consultant->call;
  Diagnostics *diagnostics = decision->episode.diagnostics;
  Round round = {consultant, decision, .arena = diagnostics->arena};
  Json question = question_of(&round, id);
  for (int64_t number = 1; number <= call_integer(call, "rounds") && !atomic_load(&call->cancelled);
       number++) {
    Diagnostics faults = {.arena = round.arena};
    const Budget budget = call_budget(call, SECONDS_PER_ROUND);
    Text reply = {};
    json_set(round.arena, &question, "round", json_integer(round.arena, number));
    const bool has_replied =
        proposer_ask(round.arena, consultant->proposer, &question, &budget, &reply, &faults);
    if (has_replied ? try_reply(&round, reply)
                    : fail(&round, "proposer", faults.list.items->message))
      return;
    diagnose_warning(diagnostics, "proposal", NO_SPAN, "proposal %d failed (%s): %s", (int)number,
                     round.failure, round.detail);
    if (!has_replied)
      return;
    Json failure = json_object();
    json_set(round.arena, &failure, "class", json_string(round.failure));
    json_set(round.arena, &failure, "message", json_string(round.detail));
    json_set(round.arena, &failure, "proposal", json_text(reply));
    json_set(round.arena, &question, "failure", failure);
  }
}
