// The world of AISP documents: each is validated, and what it claims is checked as far as it has a
// formal meaning.
#include "engine/world/aisp/batch.h"
#include "engine/world/aisp/inspect.h"
#include "engine/world/aisp/options.h"
#include "engine/world/aisp/reasoner.h"
#include "engine/world/attest.h"
#include "engine/world/world.h"
#include "language/aisp/parse.h"
#include "support/base/limits.h"
#include "support/base/utf8.h"
#include "verify/boundary/aisp_door.h"
#include "verify/witness/printable.h"

static const Option options[] = {
    {"data", LAWBOOK_OPTION_INPUT, "FILE.json",
     .help = "evaluate an AISP contract on these values"},
    {"against", LAWBOOK_OPTION_INPUT, "DOC",
     .help = "take AISP documents as records of this protocol"},
    {"type", LAWBOOK_OPTION_TEXT, "NAME", .help = "the protocol's type that the records must have"},
    {},
};

static bool read_protocol(Call *call, AispCase *shared, Diagnostics *diagnostics) {
  const char *name = call_text(call, "against");
  const AispDocument *document = call_read_document(call, &call->arena, name, diagnostics);
  if (!document)
    return false;
  shared->type = text_of(call_text(call, "type"));
  shared->protocol_source = aisp_span_text(document, document->span);
  shared->protocol = aisp_protocol(&call->arena, document, shared->type, diagnostics);
  aisp_locate(document, name, diagnostics);
  return shared->protocol;
}

static void *prepare(Call *call) {
  Diagnostics diagnostics = {.arena = &call->arena};
  AispRules *rules = aisp_rules_of(call);
  const char *data = call_text(call, "data");
  if (!rules)
    return NULL;
  if (call_has(call, "against") != call_has(call, "type") || (data && call_has(call, "against"))) {
    call_fail(call, "--against and --type go together, and without --data");
    return NULL;
  }
  rules->true_evidence = true;
  AispCase *shared =
      arena_copy(&call->arena, &(AispCase){attest_terms(call), .rules = rules}, sizeof *shared);
  if (data && call_read_text(call, &call->arena, data, &shared->data, &diagnostics))
    json_read(&call->arena, shared->data, &diagnostics);
  diagnostics_locate(&diagnostics, data, shared->data, 1);
  if (call_has(call, "against"))
    read_protocol(call, shared, &diagnostics);
  return !diagnostics_error(&diagnostics) || call_fail_with(call, &diagnostics) ? shared : NULL;
}

static void describe_findings(Answer *answer, const AispReport *report, bool lists_all) {
  Arena *arena = answer->diagnostics.arena;
  size_t counts[AISP_CLAIM_REFUTED + 1] = {};
  Json claims = json_array();
  Buffer listed = {.arena = arena};
  VEC_EACH (finding, report->findings) {
    Json item = json_object();
    json_set(arena, &item, "text", json_text(finding->text));
    json_set(arena, &item, "status", json_string(aisp_claim_status_name(finding->status)));
    json_set(arena, &item, "kind", json_string(finding->kind));
    json_set(arena, &item, "by", json_string(finding->by));
    json_set(arena, &item, "detail", json_string(finding->detail));
    json_push(arena, &claims, item);
    counts[finding->status]++;
    const char *note = finding->status == AISP_CLAIM_VERIFIED ? finding->by
                       : finding->status                      ? NULL
                                                              : finding->detail;
    if (lists_all && strcmp(finding->kind, "evidence") != 0)
      buffer_printf(&listed, "  %-10s%s%s%s%s\n", aisp_claim_status_name(finding->status),
                    printable(arena, finding->text), note ? "  (" : "",
                    printable(arena, text_of(note)), note ? ")" : "");
  }
  answer_set(answer, "claims", claims);
  answer_set(answer, "meaningful", json_integer(arena, (int64_t)report->meaningful));
  answer_set(answer, "lowered", json_integer(arena, (int64_t)report->lowered));
  buffer_printf(&answer->text, "; claims: %zu verified, %zu refuted, %zu unchecked\n%s",
                counts[AISP_CLAIM_VERIFIED], counts[AISP_CLAIM_REFUTED],
                counts[AISP_CLAIM_UNCHECKED], buffer_text(&listed).data);
}

// What a remembered witness found.
static void recall_findings(Arena *arena, const Evidence *evidence, AispReport *report) {
  for (AispClaimStatus status = AISP_CLAIM_UNCHECKED; status <= AISP_CLAIM_VERIFIED; status++) {
    const Json *texts = json_get(evidence_record(evidence)->json, aisp_claim_status_name(status));
    for (size_t i = 0; i < json_length(texts); i++)
      vec_push(arena, &report->findings,
               (AispFinding){"claim", NULL, json_as_text(json_at(texts, i)), status,
                             .by = status ? "the book" : NULL});
  }
}

static void check_document(Subject *subject, const AispFile *file, const AispReading *reading) {
  AispCase asked = *(const AispCase *)subject->prepared;
  AispReport report = {};
  Answer *answer = subject_answer(subject, text_of(subject->path));
  answer->diagnostics = reading->diagnostics;
  asked.document = reading->document;
  const bool may_recall = !asked.rules->vocabulary && !diagnostics_error(&answer->diagnostics);
  const Evidence *known =
      may_recall ? attest_recall(subject->call, aisp_claim(subject->arena, &asked), answer) : NULL;
  if (known) {
    report.validation = aisp_validate(asked.document, asked.rules, &answer->diagnostics);
    recall_findings(subject->arena, known, &report);
  } else {
    Reasoner reasoner = call_reasoner(subject->call, subject->arena);
    attest_ruling(subject->call, aisp_door(&reasoner, &asked, &report, &answer->diagnostics),
                  answer);
  }
  aisp_locate(asked.document, subject->path, &answer->diagnostics);
  aisp_describe(answer, asked.document, &report.validation);
  aisp_write_place(&answer->text, subject->path, file, asked.document);
  buffer_printf(&answer->text, ": %s, ", verdict_name(answer->verdict));
  aisp_write_measures(&answer->text, &report.validation);
  describe_findings(answer, &report, subject->is_only);
}

static void check(Subject *subject) {
  Text text;
  if (aisp_read_text(subject, &text))
    return;
  const AispFile file = aisp_read_documents(subject, text);
  VEC_EACH (answer, subject->answers)
    buffer_printf(&answer->text, "%s: %s\n", subject->path, verdict_name(answer->verdict));
  VEC_EACH (reading, file.readings)
    check_document(subject, &file, reading);
}

static const AispDocument *recorded_document(Replay *replay, const char *field) {
  const Exhibit *source = body_claim_follow(replay->claim, field);
  const bool is_text = source && utf8_valid_prefix(source->bytes) == source->bytes.size &&
                       source->bytes.size <= LIMIT_DOCUMENT_BYTES;
  return is_text ? aisp_parse(replay->arena, source->bytes, replay->diagnostics) : NULL;
}

static bool replay(Replay *replay) {
  const bool is_binding = text_is(replay->kind, CLAIM_AISP_BINDING);
  if (!is_binding && !text_is(replay->kind, CLAIM_AISP_DOCUMENT))
    return false;
  Reasoner reasoner = call_reasoner(replay->call, replay->arena);
  const Exhibit *claim = dossier_root(&body_claim_state(replay->claim)->dossier),
                *data = body_claim_follow(replay->claim, "dataCid");
  const AispDocument *document = recorded_document(replay, "subjectBodyCid");
  const AispDocument *other =
      recorded_document(replay, is_binding ? "downstreamCid" : "protocolCid");
  if (!document || (is_binding && !other))
    return false;
  if (is_binding) {
    const Hop hop = {document, other, exhibit_text(claim, "post"), exhibit_text(claim, "pre")};
    replay->ruling = binding_door(&reasoner, &replay->terms, &hop, &(HopBinding){});
    return true;
  }
  const AispRules rules = aisp_recorded_rules(replay->arena, replay->claim);
  AispCase asked = {&replay->terms, document, &rules, data ? data->bytes : (Text){},
                    .type = exhibit_text(claim, "type")};
  if (other) {
    asked.protocol_source = other->source;
    asked.protocol = aisp_protocol(replay->arena, other, asked.type, replay->diagnostics);
  }
  replay->ruling = aisp_door(&reasoner, &asked, &(AispReport){}, replay->diagnostics);
  return true;
}

const World aisp_world = {
    .name = "aisp",
    .parses = "AISP 5.1 documents, also inside Markdown",
    .routes = "evaluation, the document's own rules, the equational engine, the SMT solver",
    .verifies = "form, evidence, consistency, theorems, transitions, data and records",
    .extensions = AISP_EXTENSIONS,
    .recognises = aisp_has_header_line,
    .options = {aisp_rule_options, options},
    .prepare = prepare,
    .check = check,
    .replay = replay,
};
