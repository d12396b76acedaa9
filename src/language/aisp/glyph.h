// What each character is to the lexer.
#pragma once

#include "language/aisp/tree.h"

typedef enum {
  AISP_GLYPH_UNKNOWN,
  AISP_GLYPH_SPACE,
  AISP_GLYPH_LETTER, // starts or continues a name
  AISP_GLYPH_DIGIT,
  AISP_GLYPH_FRACTION,
  AISP_GLYPH_SUPERSCRIPT,
  AISP_GLYPH_CONSTANT, // a name by itself: ⊤ ∅ ∂
  AISP_GLYPH_OPERATOR,
  AISP_GLYPH_BINDER,
  AISP_GLYPH_OPEN,
  AISP_GLYPH_CLOSE,
  AISP_GLYPH_FENCE, // ‖
  AISP_GLYPH_TAG,   // ⟦
  AISP_GLYPH_QUOTE,
  AISP_GLYPH_LINE,  // ─ ═
  AISP_GLYPH_TITLE, // ⦗
  AISP_GLYPH_QED,
} AispGlyphRole;

typedef enum {
  AISP_BRACKET_NONE,
  AISP_BRACKET_ROUND,
  AISP_BRACKET_SQUARE,
  AISP_BRACKET_BRACE,
  AISP_BRACKET_ANGLE,
  AISP_BRACKET_CEILING,
  AISP_BRACKET_FLOOR,
  AISP_BRACKET_DOUBLE_ANGLE,
} AispBracket;

// The enums are held in bytes to keep the table small.
typedef struct {
  uint8_t role;    // AispGlyphRole
  uint8_t op;      // AispOperator
  uint8_t bracket; // AispBracket
  uint8_t score;   // AispScore
  bool alphabet;   // a member of 𝔄
  bool lookalike;  // aisp_intended_glyph says of what
} AispGlyph;

AispGlyph aisp_glyph(uint32_t code_point);

// The AISP symbol that this character is easily mistaken for, or NULL.
const char *aisp_intended_glyph(uint32_t code_point);

// The same for the tag of a block, where Latin and Cyrillic capitals pass for Greek ones.
const char *aisp_intended_tag(Text tag);

// Decodes the character at `bytes`, which must be valid UTF-8, and gives its length in `width`.
static inline uint32_t aisp_decode(const char *bytes, uint32_t *width) {
  const unsigned char *at = (const unsigned char *)bytes;
  if (at[0] < 0x80) {
    *width = 1;
    return at[0];
  }
  if (at[0] < 0xE0) {
    *width = 2;
    return (at[0] & 0x1FU) << 6 | (at[1] & 0x3FU);
  }
  if (at[0] < 0xF0) {
    *width = 3;
    return (at[0] & 0x0FU) << 12 | (at[1] & 0x3FU) << 6 | (at[2] & 0x3FU);
  }
  *width = 4;
  return (at[0] & 0x07U) << 18 | (at[1] & 0x3FU) << 12 | (at[2] & 0x3FU) << 6 | (at[3] & 0x3FU);
}
