// Writes the measured values into the evidence.
#include "engine/authoring/edit.h"

static Text stamped(Arena *arena, const AispDocument *document) {
  const AispMeasure measure = aisp_measure(document);
  const Text truths[] = {
      [AISP_ABOUT_DENSITY] = text_format(arena, "δ≜%.2f", measure.delta),
      [AISP_ABOUT_COMPLETENESS] = text_format(arena, "φ≜%d", measure.completeness),
      [AISP_ABOUT_TIER] =
          text_format(arena, "τ≜%s", aisp_tiers[aisp_tier_of(measure.delta)].glyph)};
  bool is_stated[COUNT_OF(truths)] = {};
  const AispBlock *evidence = NULL;
  Edits edits = {};
  AISP_EACH_BLOCK (block, document) {
    evidence = block->kind == AISP_BLOCK_EVIDENCE ? block : evidence;
    for (size_t i = 0; block == evidence && i < block->count; i++) {
      const AispClaimTopic topic = aisp_claim_topic(&block->statements[i]);
      if (topic != AISP_ABOUT_OTHER)
        edit_add(arena, &edits, block->statements[i].span, truths[topic]);
      is_stated[topic] = true;
    }
  }
  Buffer lacking = {.arena = arena};
  for (size_t topic = AISP_ABOUT_DENSITY; topic < COUNT_OF(truths); topic++)
    if (!is_stated[topic])
      buffer_printf(&lacking, "%s%s", lacking.size ? ";" : "", truths[topic].data);
  const uint32_t at = evidence ? block_inside(document, evidence).start : document->span.end;
  if (lacking.size)
    edit_add(arena, &edits, (AispSpan){at, at},
             text_format(arena,
                         !evidence         ? "\n⟦Ε⟧⟨%s⟩\n"
                         : evidence->count ? "%s;"
                                           : "%s",
                         buffer_text(&lacking).data));
  return edits_apply(arena, document->source, edits);
}

// The stamp's own statements are measured too, so it is made twice.
Text aisp_stamp(Arena *arena, Text source) {
  return stamped(arena,
                 parse_text(arena, stamped(arena, parse_text(arena, source).document)).document);
}
