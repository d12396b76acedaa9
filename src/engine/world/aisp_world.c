// The world of AISP documents: each is validated, and its evidence must not claim too much.
#include "engine/world/aisp/inspect.h"

typedef struct {
  const AispRules *rules;
} Prepared;

static void *prepare(Call *call) {
  AispRules *rules = aisp_rules_of(call);
  if (!rules)
    return NULL;
  rules->true_evidence = true;
  Prepared *prepared = NEW(&call->arena, Prepared);
  prepared->rules = rules;
  return prepared;
}

static void write_claims(Buffer *out, const AispClaims *claims) {
  size_t counts[AISP_CLAIM_REFUTED + 1] = {0};
  VEC_EACH (claim, *claims)
    counts[claim->status]++;
  buffer_printf(out, "; claims: %zu verified, %zu refuted, %zu unchecked\n",
                counts[AISP_CLAIM_VERIFIED], counts[AISP_CLAIM_REFUTED],
                counts[AISP_CLAIM_UNCHECKED]);
}

static void check_document(Subject *subject, const AispFile *file, const AispReading *reading) {
  const Prepared *prepared = subject->prepared;
  const AispDocument *document = reading->document;
  Answer *answer = subject_answer(subject, text_of(subject->path));
  answer->diagnostics = reading->diagnostics;
  AispValidation validation = aisp_validate(document, prepared->rules, &answer->diagnostics);

  aisp_locate(document, subject->path, &answer->diagnostics);
  answer->verdict = diagnostics_error(&answer->diagnostics) ? VERDICT_REJECTED : VERDICT_ACCEPTED;
  aisp_describe(answer, document, &validation);
  aisp_write_place(&answer->text, subject->path, file, document);
  buffer_printf(&answer->text, ": %s, ", verdict_name(answer->verdict));
  aisp_write_measures(&answer->text, &validation);
  write_claims(&answer->text, &validation.claims);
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

const World aisp_world = {
    .name = "aisp",
    .parses = "AISP 5.1 documents, also inside Markdown",
    .routes = "validation",
    .verifies = "form, tier and evidence, by the built-in validator",
    .extensions = AISP_EXTENSIONS,
    .recognises = aisp_has_header_line,
    .options = aisp_rule_options,
    .prepare = prepare,
    .check = check,
};
