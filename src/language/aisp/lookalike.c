// Characters that pass for AISP's own.
#include "language/aisp/glyph.h"
#include "language/aisp/lint.h"

static void report(Diagnostics *diagnostics, Text written, size_t offset, const char *intended) {
  uint32_t width, intended_width;
  const uint32_t code_point = aisp_decode(written.data, &width);
  diagnose_warning(diagnostics, "lookalike", (Span){offset, width},
                   "%.*s (U+%04X) looks like %s (U+%04X)", (int)width, written.data, code_point,
                   intended, aisp_decode(intended, &intended_width))
      ->hint = text_format(diagnostics->arena, "write %s", intended).data;
}

static void check_token(const AispDocument *document, AispSpan span, Diagnostics *diagnostics) {
  uint32_t width;
  for (uint32_t at = span.start; at < span.end; at += width) {
    const char *intended = aisp_intended_glyph(aisp_decode(document->source.data + at, &width));
    if (intended) {
      report(diagnostics, text_from(document->source, at), at, intended);
      return;
    }
  }
  diagnose_warning(diagnostics, "lookalike", aisp_place(span),
                   "this name mixes Latin and Cyrillic letters")
      ->hint = "write it in one script";
}

void aisp_check_lookalikes(const AispDocument *document, Diagnostics *diagnostics) {
  AISP_EACH_BLOCK (block, document) {
    const char *intended = aisp_block_is_tagged(block) ? aisp_intended_tag(block->tag) : NULL;
    if (intended)
      report(diagnostics, block->tag, (size_t)(block->tag.data - document->source.data), intended);
  }
  for (size_t i = 0; i < document->lookalike_count; i++)
    check_token(document, document->lookalikes[i], diagnostics);
}
