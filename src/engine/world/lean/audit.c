// From the Lean door's rulings to answers.
#include "engine/world/lean/audit.h"

#include "engine/world/attest.h"
#include "engine/world/session.h"
#include "support/os/path.h"
#include "verify/witness/printable.h"

static void close_workshop(void *workshop) {
  lean_workshop_close(workshop);
}

LeanWorkshop *call_lean_workshop(Call *call, Arena *arena) {
  LeanSettings settings = {
      .sandboxed = !call_has(call, "no-sandbox"),
      .trusts_build = call_has(call, "trust-build"),
      .seconds = strcmp(call->operation, "check") == 0 ? call_number(call, "timeout") : 0,
      .threads = call->jobs,
      .cancelled = &call->cancelled};
  const char *const secrets[] = {book_folder(session_book(call->session)),
                                 keyring_home(arena, NULL),
                                 keyring_key_file(session_keyring(call->session))};
  for (size_t i = 0; i < COUNT_OF(secrets); i++) {
    const char *path = secrets[i] ? path_resolve(arena, secrets[i]) : NULL;
    if (path)
      vec_push(arena, &settings.hidden, path);
  }
  LeanWorkshop *workshop = lean_workshop_open(&settings);
  call_defer(call, close_workshop, workshop);
  return workshop;
}

static void add_diagnostic(Subject *subject, Answer *answer, Diagnostic diagnostic) {
  diagnostic.file = subject->path;
  vec_push(subject->arena, &answer->diagnostics.list, diagnostic);
}

static void add_report(Subject *subject, Answer *answer, const LeanReport *report) {
  VEC_EACH (diagnostic, report->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR)
      add_diagnostic(subject, answer, *diagnostic);
}

static void list_declaration(Answer *answer, Json *list, Json finding, const Answer *own) {
  Arena *arena = answer->diagnostics.arena;
  const Text filled = json_as_text(json_get(&finding, "answer"));
  Json item = json_object();
  for (size_t i = 0; i < finding.count; i++)
    json_add(arena, &item, finding.members[i].key, finding.members[i].value);
  json_set(arena, &item, "verdict", json_string(verdict_name(own->verdict)));
  json_set(arena, &item, "certificate", json_string(own->certificate));
  json_push(arena, list, item);
  buffer_printf(&answer->text, "  %-9s%s : %s%s%s\n", verdict_name(own->verdict),
                printable(arena, json_as_text(json_get(&finding, "name"))),
                printable(arena, json_as_text(json_get(&finding, "type"))),
                filled.data ? " := " : "", printable(arena, filled));
}

static void judge_declarations(Subject *subject, LeanCase *lean, Answer *answer, Json *list) {
  const LeanReport *report = lean_case_report(lean);
  const ClaimTerms *terms = attest_terms(subject->call);
  add_report(subject, answer, report);
  for (size_t i = 0; i < json_length(report->findings); i++) {
    const Json *finding = json_at(report->findings, i);
    const Text name = json_as_text(json_get(finding, "name"));
    const Diagnostic *objection = lean_objection(subject->arena, terms->policy, finding);
    Answer own = answer_new(subject->arena, name);
    attest_ruling(subject->call, lean_door(lean, lean_case_claim(lean, terms, name)), &own);
    if (objection)
      add_diagnostic(subject, answer, *objection);
    list_declaration(answer, list, *finding, &own);
  }
}

// Each declaration of a remembered module has an entry of its own.
static void recall_declarations(Subject *subject, LeanCase *lean, const Evidence *whole,
                                Answer *answer, Json *list) {
  const Json *names = json_get(evidence_record(whole)->json, "declarations");
  for (size_t i = 0; i < json_length(names); i++) {
    Answer own = answer_new(subject->arena, json_as_text(json_at(names, i)));
    const Evidence *known = attest_recall(
        subject->call, lean_case_claim(lean, attest_terms(subject->call), own.id.text), &own);
    if (known)
      list_declaration(answer, list, *json_get(evidence_record(known)->json, "declaration"), &own);
  }
}

void lean_answer_module(Subject *subject, LeanCase *lean, const LeanModule *module) {
  Answer *answer = subject_answer(subject, text_of(subject->path));
  BodyClaim *claim = lean_case_claim(lean, attest_terms(subject->call), (Text){});
  Json list = json_array();
  const Evidence *known = attest_recall(subject->call, claim, answer);
  if (known) {
    recall_declarations(subject, lean, known, answer, &list);
  } else {
    const Ruling ruling = lean_door(lean, claim);
    if (ruling.evidence || ruling.reason != REFUSAL_POLICY_REJECTED)
      judge_declarations(subject, lean, answer, &list);
    if (!ruling.evidence && ruling.reason == REFUSAL_VERIFIER_UNDECIDED &&
        lean_case_report(lean)->outcome == LEAN_BAD_STATEMENT)
      call_raise(subject->call, LAWBOOK_ERROR);
    attest_ruling(subject->call, ruling, answer);
  }
  answer_set(answer, "statement_compared", json_boolean(module->statement));
  answer_set(answer, "theorems", list);
  const Text listed = text_copy(subject->arena, buffer_text(&answer->text));
  answer->text.size = 0;
  buffer_printf(&answer->text, "%s: %s%s; %s\n%s", subject->path, verdict_name(answer->verdict),
                known ? " (remembered)" : "",
                module->statement ? "compared with the statement" : "no statement was compared",
                listed.data);
}

void lean_answer_declarations(Subject *subject, LeanCase *lean, const LeanModule *module,
                              const Json *names) {
  for (size_t i = 0; i < json_length(names); i++) {
    const Text name = json_as_text(json_at(names, i));
    Answer *answer = subject_answer(subject, name);
    BodyClaim *claim = lean_case_claim(lean, attest_terms(subject->call), name);
    if (!attest_recall(subject->call, claim, answer))
      attest_offer(subject->call, lean_door(lean, claim), answer);
    diagnostics_locate(&answer->diagnostics, subject->path, (Text){}, 1);
    answer_set(answer, "module", json_string(module->name));
    buffer_printf(&answer->text, "%s: %s%s\n", printable(subject->arena, name),
                  verdict_name(answer->verdict),
                  answer->basis == BASIS_REMEMBERED ? " (remembered)" : "");
  }
}
