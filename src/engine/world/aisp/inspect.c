// validate, long, tier, density and debug.
#include "engine/world/aisp/inspect.h"

#include "engine/authoring/derivation.h"
#include "language/aisp/compatible.h"
#include "language/aisp/tree_json.h"

// The reference validator's.
enum {
  CODE_VALID = 0,
  CODE_MALFORMED = -3,
  CODE_TOO_LARGE = -4,
};

const Option aisp_inspect_options[] = {
    {"long", LAWBOOK_OPTION_FLAG, .help = "show what was counted", .letter = 'l'},
    {"ast", LAWBOOK_OPTION_FLAG, .help = "answer in JSON, with the syntax tree"},
    {"max-size", LAWBOOK_OPTION_INTEGER, "KB", "refuse a larger file (default: 64 MiB)", .least = 1,
     .most = INT32_MAX},
    {"strict", LAWBOOK_OPTION_FLAG, .help = "accepted for aisp-validator's sake; see --pedantic"},
    {},
};

typedef struct {
  AispView view;
  const AispRules *rules;
} Inspection;

static Json count(const Answer *answer, size_t value) {
  return json_integer(answer->diagnostics.arena, (int64_t)value);
}

static Json real(const Answer *answer, double value) {
  return json_real(answer->diagnostics.arena, value);
}

static void describe_tier(Answer *answer, AispTier tier) {
  answer_set(answer, "tier", json_string(aisp_tiers[tier].glyph));
  answer_set(answer, "tierValue", count(answer, tier));
  answer_set(answer, "tierName", json_string(aisp_tiers[tier].name));
}

void aisp_describe(Answer *answer, const AispDocument *document, const AispValidation *validation) {
  Arena *arena = answer->diagnostics.arena;
  const AispMeasure *measure = &validation->measure;
  answer_set(answer, "line", count(answer, document->line));
  describe_tier(answer, validation->tier);
  answer_set(answer, "delta", real(answer, measure->delta));
  answer_set(answer, "density", real(answer, measure->density));
  answer_set(answer, "completeness", count(answer, (size_t)measure->completeness));
  answer_set(answer, "ambiguity", (Json){});
  answer_set(answer, "statements", count(answer, measure->statements));
  answer_set(answer, "opaque", count(answer, measure->opaque));
  Json claims = json_array();
  VEC_EACH (claim, validation->claims) {
    Json item = json_object();
    json_set(arena, &item, "text", json_text(aisp_span_text(document, claim->statement->span)));
    json_set(arena, &item, "status", json_string(aisp_claim_status_name(claim->status)));
    json_push(arena, &claims, item);
  }
  answer_set(answer, "claims", claims);
}

static void describe_breakdown(Answer *answer, const AispDocument *document,
                               const AispMeasure *measure, AispPureDensity pure) {
  Arena *arena = answer->diagnostics.arena;
  Json breakdown = json_object();
  json_set(arena, &breakdown, "blocksFound", count(answer, measure->required_blocks));
  json_set(arena, &breakdown, "blocksRequired", count(answer, AISP_REQUIRED_BLOCKS));
  for (AispScore score = AISP_SCORE_NONE + 1; score < AISP_SCORE_COUNT; score++)
    json_set(arena, &breakdown, aisp_score_names[score].field,
             count(answer, document->tally.scored[score]));
  json_set(arena, &breakdown, "totalBindings", count(answer, measure->bindings));
  json_set(arena, &breakdown, "symbolCount", count(answer, pure.symbols));
  json_set(arena, &breakdown, "tokenCount", count(answer, pure.words));
  answer_set(answer, "blockScore",
             real(answer, (double)measure->required_blocks / AISP_REQUIRED_BLOCKS));
  answer_set(answer, "bindingScore",
             real(answer, MIN(1, (double)measure->bindings / AISP_FULL_BINDINGS)));
  answer_set(answer, "breakdown", breakdown);
}

static void describe_outcome(Answer *answer, const char *path, Text text) {
  const Diagnostic *error = diagnostics_error(&answer->diagnostics);
  const bool too_large = error && strcmp(error->code, "limit") == 0 && !error->line;
  const int code = too_large ? CODE_TOO_LARGE : error ? CODE_MALFORMED : CODE_VALID;
  answer_set(answer, "file", json_string(basename(path)));
  answer_set(answer, "fileSize", text.data ? count(answer, text.size) : (Json){});
  answer_set(answer, "valid", json_boolean(!error));
  answer_set(answer, "errorCode", json_integer(answer->diagnostics.arena, code));
  if (error)
    answer_set(answer, "error", json_string(error->message));
}

static void describe_for_view(const Subject *subject, Answer *answer, const AispDocument *document,
                              const AispValidation *validation) {
  const Inspection *inspection = subject->prepared;
  const AispPureDensity pure = aisp_pure_density(aisp_span_text(document, document->span));
  describe_outcome(answer, subject->path, document->source);
  aisp_describe(answer, document, validation);
  answer_set(answer, "pureDensity", real(answer, pure.ratio));
  if (inspection->view == AISP_SHOW_DETAILS || inspection->view == AISP_SHOW_DERIVATION)
    describe_breakdown(answer, document, &validation->measure, pure);
  if (inspection->view == AISP_SHOW_DERIVATION) {
    Buffer derivation = {.arena = subject->arena};
    aisp_write_derivation(&derivation, document, validation);
    answer_set(answer, "derivation", json_text(buffer_text(&derivation)));
  }
  if (call_has(subject->call, "ast"))
    answer_set(answer, "ast", aisp_tree_to_json(subject->arena, document));
}

void aisp_write_place(Buffer *out, const char *path, const AispFile *file,
                      const AispDocument *document) {
  buffer_add_string(out, path);
  if (file->is_markdown || file->readings.count > 1)
    buffer_printf(out, ":%zu", document->line);
}

// Printing a double would be a tenth of the cost of a small document.
static void write_hundredths(Buffer *out, double fraction) {
  const int hundredths = (int)(fraction * 100 + 0.5); // NOLINT(bugprone-incorrect-roundings): ≥ 0
  buffer_add_integer(out, hundredths / 100);
  buffer_add_string(out, hundredths % 100 < 10 ? ".0" : ".");
  buffer_add_integer(out, hundredths % 100);
}

void aisp_write_measures(Buffer *out, const AispValidation *validation) {
  buffer_add_string(out, aisp_tiers[validation->tier].glyph);
  buffer_add_byte(out, ' ');
  buffer_add_string(out, aisp_tiers[validation->tier].name);
  buffer_add_string(out, ", δ ");
  write_hundredths(out, validation->measure.delta);
  buffer_add_string(out, ", density ");
  write_hundredths(out, validation->measure.density);
  buffer_add_string(out, ", φ ");
  buffer_add_integer(out, validation->measure.completeness);
}

static void write_report(Buffer *out, const AispValidation *validation) {
  const AispMeasure *measure = &validation->measure;
  buffer_printf(out,
                "%s\n  Tier: %s %s\n  Semantic (δ): %.3f\n  Density:      %.3f\n"
                "  Complete (φ): %d (%zu of %zu statements opaque)\n",
                validation->valid ? "✓ VALID" : "✗ INVALID", aisp_tiers[validation->tier].glyph,
                aisp_tiers[validation->tier].name, measure->delta, measure->density,
                measure->completeness, measure->opaque, measure->statements);
}

static void write_view(const Subject *subject, Buffer *out, const AispFile *file,
                       const AispDocument *document, const AispValidation *validation) {
  const AispView view = ((const Inspection *)subject->prepared)->view;
  const bool alone = subject->is_only && file->readings.count == 1;
  if (!alone) {
    aisp_write_place(out, subject->path, file, document);
    buffer_add_string(out, ": ");
  }
  if (view == AISP_SHOW_TIER) {
    buffer_printf(out, "%s %s\n", aisp_tiers[validation->tier].glyph,
                  aisp_tiers[validation->tier].name);
  } else if (view == AISP_SHOW_DENSITY) {
    buffer_printf(out, "%.4f\n", validation->score);
  } else if (view == AISP_SHOW_VERDICT && !alone) {
    buffer_add_string(out, validation->valid ? "✓ VALID " : "✗ INVALID ");
    aisp_write_measures(out, validation);
    buffer_add_byte(out, '\n');
  } else {
    write_report(out, validation);
  }
  if (view == AISP_SHOW_DETAILS || view == AISP_SHOW_DERIVATION)
    aisp_write_counts(out, document, validation);
  if (view == AISP_SHOW_DERIVATION)
    aisp_write_derivation(out, document, validation);
}

// Bytes that are too many, or are no text, make an invalid document. Only a file that cannot be
// opened stays an error.
static void answer_without_document(const Subject *subject, Answer *answer, Text text) {
  if (strcmp(diagnostics_error(&answer->diagnostics)->code, "io") != 0) {
    answer->verdict = VERDICT_REJECTED;
    buffer_printf(&answer->text, "%s%s✗ INVALID\n", subject->is_only ? "" : subject->path,
                  subject->is_only ? "" : ": ");
  }
  describe_outcome(answer, subject->path, text);
  describe_tier(answer, AISP_REJECT);
}

static void inspect_file(Subject *subject) {
  const Inspection *inspection = subject->prepared;
  Text text;
  const AispFile file =
      aisp_read_text(subject, &text) ? (AispFile){} : aisp_read_documents(subject, text);
  VEC_EACH (answer, subject->answers)
    answer_without_document(subject, answer, text);
  VEC_EACH (reading, file.readings) {
    Answer *answer = subject_answer(subject, text_of(subject->path));
    answer->diagnostics = reading->diagnostics;
    const AispValidation validation =
        aisp_validate(reading->document, inspection->rules, &answer->diagnostics);
    aisp_locate(reading->document, subject->path, &answer->diagnostics);
    answer->verdict = validation.valid ? VERDICT_ACCEPTED : VERDICT_REJECTED;
    if (subject->call->json)
      describe_for_view(subject, answer, reading->document, &validation);
    else
      write_view(subject, &answer->text, &file, reading->document, &validation);
  }
}

void aisp_inspect(Call *call, AispView view) {
  const bool judges = view == AISP_SHOW_VERDICT || view == AISP_SHOW_DETAILS;
  const Inspection inspection = {judges && call_has(call, "long") ? AISP_SHOW_DETAILS : view,
                                 aisp_rules_of(call)};
  if (!inspection.rules)
    return;
  call->json |= call_has(call, "ast");
  call->quiet |= view == AISP_SHOW_TIER || view == AISP_SHOW_DENSITY;
  const Tally tally = aisp_answer_files(call, inspect_file, &inspection);
  if (judges && tally.total > 1)
    call_note(call, "%zu valid, %zu invalid, %zu unreadable", tally.counts[VERDICT_ACCEPTED],
              tally.counts[VERDICT_REJECTED], tally.counts[VERDICT_ERROR]);
  // As with aisp-validator, a command that only measures succeeds whatever it finds.
  if (!judges && !call_has(call, "min-tier") && call->status == LAWBOOK_REJECTED)
    call->status = LAWBOOK_SETTLED;
}
