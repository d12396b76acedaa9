// Why a document has its tier.
#include "engine/authoring/derivation.h"

#include "language/aisp/compatible.h"
#include "support/base/utf8.h"

enum {
  LEAST_BLOCKS = 2, // of [ax-blocks]
  LONGEST_CLAIM = 200,
};

void aisp_write_counts(Buffer *out, const AispDocument *document,
                       const AispValidation *validation) {
  const AispMeasure *measure = &validation->measure;
  buffer_printf(out, "\nBlocks Found: %zu/%d\nSemantic Operators: %zu\n", measure->required_blocks,
                AISP_REQUIRED_BLOCKS, measure->bindings);
  for (AispScore score = AISP_SCORE_NONE + 1; score < AISP_SCORE_COUNT; score++)
    buffer_printf(out, "  %-13s%6u  %s\n", aisp_score_names[score].field,
                  document->tally.scored[score], aisp_score_names[score].glyphs);
  buffer_printf(out, "\nδ = 0.4·%zu/%d + 0.6·min(1, %zu/%d) = %.2f\n", measure->required_blocks,
                AISP_REQUIRED_BLOCKS, measure->bindings, AISP_FULL_BINDINGS, measure->delta);
  buffer_printf(out, "density = %u tokens of 𝔄 ÷ %u tokens = %.3f\n", document->tally.alphabet,
                document->tally.tokens, measure->density);
  buffer_add_string(out, "Ambiguity was not measured.\n");
  buffer_add_string(out, validation->claims.count ? "\nEvidence:\n" : "");
  VEC_EACH (claim, validation->claims) {
    Text text = text_slice(aisp_span_text(document, claim->statement->span), 0, LONGEST_CLAIM);
    text = text_trim(text_slice(text, 0, MIN(text_find(text, "\n"), utf8_valid_prefix(text))));
    buffer_printf(out, "  %-10s %.*s\n", aisp_claim_status_name(claim->status), TEXT_ARGS(text));
  }
}

static void write_step(Buffer *out, const char *premises, const char *rule,
                       const char *conclusion) {
  buffer_printf(out, "\n  %s\n  ", premises);
  for (size_t i = MAX(utf8_width(text_of(premises)), utf8_width(text_of(conclusion))); i > 0; i--)
    buffer_add_string(out, "─");
  buffer_printf(out, " [%s]\n  %s\n", rule, conclusion);
}

static void write_tier_step(Arena *arena, Buffer *out, const AispValidation *validation) {
  const AispTier tier = validation->tier;
  Buffer premises = {.arena = arena};
  if (tier > AISP_REJECT)
    buffer_printf(&premises, "⊢wf(d)  %.2f≤", aisp_tiers[tier].least_density);
  buffer_printf(&premises, "δ(d)=%.3f", validation->score);
  if (tier < AISP_PLATINUM)
    buffer_printf(&premises, "<%.2f", aisp_tiers[tier + 1].least_density);
  write_step(out, validation->well_formed ? buffer_text(&premises).data : "¬wf(d)",
             text_format(arena, "%s-I", aisp_tiers[tier].glyph).data,
             text_format(arena, "⊢ d:%s", aisp_tiers[tier].glyph).data);
}

void aisp_write_derivation(Buffer *out, const AispDocument *document,
                           const AispValidation *validation) {
  Arena arena = {};
  const size_t blocks = validation->measure.blocks;
  buffer_add_string(out, "\nDerivation:\n");
  if (document->header.present)
    write_step(out, "d↓₁≡𝔸", "ax-header", "⊢ wf₁(d)");
  else
    buffer_add_string(out, "\n  [ax-header] does not apply: there is no header.\n");
  if (blocks >= LEAST_BLOCKS)
    write_step(out, text_format(&arena, "|b⃗|=%zu≥%d", blocks, LEAST_BLOCKS).data, "ax-blocks",
               "⊢ wf₂(d)");
  else
    buffer_printf(out, "\n  [ax-blocks] does not apply: there are fewer than two blocks.\n");
  if (!validation->well_formed)
    buffer_add_string(out, "\n  [∧I-wf] does not apply: wf also needs the five required blocks, "
                           "and no fault of syntax.\n");
  else if (document->header.present && blocks >= LEAST_BLOCKS)
    write_step(out, "wf₁(d)  wf₂(d)", "∧I-wf", "⊢ wf(d)");
  else
    buffer_add_string(out, "\n  wf(d) is assumed: the options waive what is missing.\n");
  write_tier_step(&arena, out, validation);
  arena_free(&arena);
}
