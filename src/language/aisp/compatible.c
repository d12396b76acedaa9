// Figures and names of aisp-validator.
#include "language/aisp/compatible.h"

#include "language/aisp/glyph.h"

#include <wchar.h>

const AispScoreName aisp_score_names[AISP_SCORE_COUNT] = {
    [AISP_SCORE_DEFINITION] = {"definitions", "≜"},
    [AISP_SCORE_ASSIGNMENT] = {"assignments", "≔"},
    [AISP_SCORE_QUANTIFIER] = {"quantifiers", "∀ ∃"},
    [AISP_SCORE_LAMBDA] = {"lambdas", "λ"},
    [AISP_SCORE_IMPLICATION] = {"implications", "⇒ ⇔ → ↔"},
    [AISP_SCORE_SET] = {"setOps", "∈ ⊆ ∩ ∪ ∅"},
};

static const wchar_t counted_symbols[] = L"⟦⟧≜≔≡≢∀∃λ⇒⇔→↔∧∨¬⊕∈∉⊆⊇∩∪∅𝒫≤≥ℕℤℝ𝔹𝕊𝔸◊⊘⟨⟩αβγδεφτρΩΣΓΛΕΘΧΔΠ";

AispPureDensity aisp_pure_density(Text text) {
  AispPureDensity pure = {};
  bool in_word = false;
  uint32_t width;
  for (size_t at = 0; at < text.size; at += width) {
    const uint32_t character = aisp_decode(text.data + at, &width);
    const bool visible = character > ' ' && character != U'\u00A0';
    pure.words += visible && !in_word;
    in_word = visible;
    pure.symbols += width == 1 ? character == '<' || character == '>'
                               : wcschr(counted_symbols, (wchar_t)character) != NULL;
  }
  pure.ratio = (double)pure.symbols / (double)MAX(pure.words, 1);
  return pure;
}
