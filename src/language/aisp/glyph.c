// The table of characters that have a part in the grammar. Unicode's categories place the rest.
#include "language/aisp/glyph.h"

#include <utf8proc.h>

#define IS(kind) .role = AISP_GLYPH_##kind
#define OPERATOR(name) IS(OPERATOR), .op = AISP_OP_##name
#define BINDER(name) IS(BINDER), .op = AISP_OP_##name
#define OPENS(name) IS(OPEN), .bracket = AISP_BRACKET_##name
#define CLOSES(name) IS(CLOSE), .bracket = AISP_BRACKET_##name
#define SCORES(name) .score = AISP_SCORE_##name
#define IN_ALPHABET .alphabet = true
#define LOOKALIKE .lookalike = true

// Unicode normalisation would replace these in the source, so they are written as numbers.
enum {
  OHM_SIGN = 0x2126,
  OLD_LEFT_ANGLE = 0x2329,
  OLD_RIGHT_ANGLE = 0x232A
};

static const AispGlyph glyphs[] = {
    [U'≜'] = {OPERATOR(DEFINE), SCORES(DEFINITION), IN_ALPHABET},
    [U'≝'] = {OPERATOR(DEFINE), LOOKALIKE},
    [U'≔'] = {OPERATOR(ASSIGN), SCORES(ASSIGNMENT)},
    [U'←'] = {OPERATOR(UPDATE)},
    [U'⊢'] = {OPERATOR(PROVES), IN_ALPHABET},
    [U'⊨'] = {OPERATOR(MODELS), IN_ALPHABET},
    [U'⊬'] = {OPERATOR(NOT_PROVES)},
    [U'⊭'] = {OPERATOR(NOT_MODELS)},
    [U'∴'] = {OPERATOR(THEREFORE)},
    [U'∵'] = {OPERATOR(BECAUSE)},
    [U':'] = {OPERATOR(COLON)},
    [U'|'] = {OPERATOR(BAR)},
    [U'∣'] = {OPERATOR(BAR), LOOKALIKE},
    [U'⇒'] = {OPERATOR(IMPLIES), SCORES(IMPLICATION), IN_ALPHABET},
    [U'⟹'] = {OPERATOR(IMPLIES)},
    [U'→'] = {OPERATOR(ARROW), SCORES(IMPLICATION), IN_ALPHABET},
    [U'⟶'] = {OPERATOR(ARROW)},
    [U'⇐'] = {OPERATOR(IMPLIED_BY)},
    [U'⇏'] = {OPERATOR(NOT_IMPLIES)},
    [U'⇔'] = {OPERATOR(IFF), SCORES(IMPLICATION)},
    [U'↔'] = {OPERATOR(IFF), SCORES(IMPLICATION), IN_ALPHABET},
    [U'⟺'] = {OPERATOR(IFF)},
    [U'↦'] = {OPERATOR(MAPS_TO), IN_ALPHABET},
    [U'≫'] = {OPERATOR(THEN)},
    [U'∨'] = {OPERATOR(OR), IN_ALPHABET},
    [U'∧'] = {OPERATOR(AND), IN_ALPHABET},
    [U'¬'] = {OPERATOR(NOT), IN_ALPHABET},
    [U'='] = {OPERATOR(EQUAL)},
    [U'≠'] = {OPERATOR(NOT_EQUAL)},
    [U'≡'] = {OPERATOR(IDENTICAL), IN_ALPHABET},
    [U'≢'] = {OPERATOR(NOT_IDENTICAL), IN_ALPHABET},
    [U'<'] = {OPERATOR(LESS)},
    [U'≤'] = {OPERATOR(AT_MOST)},
    [U'>'] = {OPERATOR(GREATER)},
    [U'≥'] = {OPERATOR(AT_LEAST)},
    [U'∈'] = {OPERATOR(IN), SCORES(SET), IN_ALPHABET},
    [U'∊'] = {OPERATOR(IN), LOOKALIKE},
    [U'∉'] = {OPERATOR(NOT_IN), IN_ALPHABET},
    [U'∋'] = {OPERATOR(CONTAINS)},
    [U'∌'] = {OPERATOR(NOT_CONTAINS)},
    [U'⊆'] = {OPERATOR(SUBSET), SCORES(SET)},
    [U'⊇'] = {OPERATOR(SUPERSET)},
    [U'⊂'] = {OPERATOR(PROPER_SUBSET), IN_ALPHABET},
    [U'⊃'] = {OPERATOR(PROPER_SUPERSET), IN_ALPHABET},
    [U'⇄'] = {OPERATOR(RELATION)},
    [U'↑'] = {OPERATOR(RELATION)},
    [U'+'] = {OPERATOR(PLUS)},
    [U'-'] = {OPERATOR(MINUS)},
    [U'−'] = {OPERATOR(MINUS)},
    [U'∪'] = {OPERATOR(UNION), SCORES(SET), IN_ALPHABET},
    [U'∖'] = {OPERATOR(DIFFERENCE)},
    [U'⧺'] = {OPERATOR(CONCATENATE)},
    [U'⊕'] = {OPERATOR(OTHER_SUM), IN_ALPHABET},
    [U'⊖'] = {OPERATOR(OTHER_SUM), IN_ALPHABET},
    [U'△'] = {OPERATOR(OTHER_SUM)},
    [U'±'] = {OPERATOR(OTHER_SUM)},
    [U'*'] = {OPERATOR(TIMES)},
    [U'·'] = {OPERATOR(TIMES)},
    [U'⋅'] = {OPERATOR(TIMES)},
    [U'×'] = {OPERATOR(CROSS)},
    [U'/'] = {OPERATOR(DIVIDE)},
    [U'÷'] = {OPERATOR(DIVIDE)},
    [U'%'] = {OPERATOR(MODULO)},
    [U'∩'] = {OPERATOR(INTERSECTION), SCORES(SET), IN_ALPHABET},
    [U'⊗'] = {OPERATOR(OTHER_PRODUCT), IN_ALPHABET},
    [U'⊙'] = {OPERATOR(OTHER_PRODUCT)},
    [U'⊛'] = {OPERATOR(OTHER_PRODUCT)},
    [U'◇'] = {OPERATOR(OTHER_PRODUCT)},
    [U'⋄'] = {OPERATOR(OTHER_PRODUCT)},
    [U'∘'] = {OPERATOR(COMPOSE), IN_ALPHABET},
    [U'^'] = {OPERATOR(POWER)},
    [U'↓'] = {OPERATOR(PROJECT)},
    [U'?'] = {OPERATOR(OPTIONAL)},

    [U'∀'] = {BINDER(FOR_ALL), SCORES(QUANTIFIER), IN_ALPHABET},
    [U'∃'] = {BINDER(EXISTS), SCORES(QUANTIFIER), IN_ALPHABET},
    [U'∄'] = {BINDER(EXISTS_NONE)},
    [U'λ'] = {BINDER(LAMBDA), SCORES(LAMBDA), IN_ALPHABET},

    [U'('] = {OPENS(ROUND)},
    [U')'] = {CLOSES(ROUND)},
    [U'['] = {OPENS(SQUARE)},
    [U']'] = {CLOSES(SQUARE)},
    [U'{'] = {OPENS(BRACE)},
    [U'}'] = {CLOSES(BRACE)},
    [U'⟨'] = {OPENS(ANGLE), IN_ALPHABET},
    [U'⟩'] = {CLOSES(ANGLE), IN_ALPHABET},
    [OLD_LEFT_ANGLE] = {OPENS(ANGLE), LOOKALIKE},
    [OLD_RIGHT_ANGLE] = {CLOSES(ANGLE), LOOKALIKE},
    [U'⌈'] = {OPENS(CEILING)},
    [U'⌉'] = {CLOSES(CEILING)},
    [U'⌊'] = {OPENS(FLOOR)},
    [U'⌋'] = {CLOSES(FLOOR)},
    [U'⟪'] = {OPENS(DOUBLE_ANGLE)},
    [U'⟫'] = {CLOSES(DOUBLE_ANGLE)},

    [U'⊤'] = {IS(CONSTANT), IN_ALPHABET},
    [U'⊥'] = {IS(CONSTANT), IN_ALPHABET},
    [U'∅'] = {IS(CONSTANT), SCORES(SET)},
    [U'∆'] = {IS(CONSTANT), LOOKALIKE},
    [U'⌀'] = {IS(CONSTANT), LOOKALIKE},
    [U'µ'] = {IS(LETTER), LOOKALIKE},
    [U'Ø'] = {IS(LETTER), LOOKALIKE},
    [OHM_SIGN] = {IS(LETTER), LOOKALIKE},
    [U'∎'] = {IS(QED), IN_ALPHABET},
    [U'‖'] = {IS(FENCE)},
    [U'⟦'] = {IS(TAG)},
    [U'⦗'] = {IS(TITLE)},
    [U'"'] = {IS(QUOTE)},
    [U'\''] = {IS(QUOTE)},
    [U'“'] = {IS(QUOTE)},
    [U'─'] = {IS(LINE)},
    [U'━'] = {IS(LINE)},
    [U'═'] = {IS(LINE)},
};

static bool is_listed(uint32_t code_point, const uint_least32_t *list) {
  for (; *list; list++)
    if (*list == code_point)
      return true;
  return false;
}

static AispGlyphRole role_by_category(uint32_t code_point) {
  switch (utf8proc_category((utf8proc_int32_t)code_point)) {
  case UTF8PROC_CATEGORY_LU:
  case UTF8PROC_CATEGORY_LL:
  case UTF8PROC_CATEGORY_LT:
  case UTF8PROC_CATEGORY_LO:
  case UTF8PROC_CATEGORY_MN:
  case UTF8PROC_CATEGORY_MC:
  case UTF8PROC_CATEGORY_PC:
    return AISP_GLYPH_LETTER;
  case UTF8PROC_CATEGORY_LM:
    return is_listed(code_point, U"ⁿⁱᵈᵏᵐᵖᵗˣᵀ") ? AISP_GLYPH_SUPERSCRIPT : AISP_GLYPH_LETTER;
  case UTF8PROC_CATEGORY_ND:
    return code_point <= '9' ? AISP_GLYPH_DIGIT : AISP_GLYPH_LETTER;
  case UTF8PROC_CATEGORY_NO:
    if (code_point >= U'₀' && code_point <= U'₉')
      return AISP_GLYPH_LETTER;
    return is_listed(code_point, U"⁰¹²³⁴⁵⁶⁷⁸⁹") ? AISP_GLYPH_SUPERSCRIPT : AISP_GLYPH_FRACTION;
  case UTF8PROC_CATEGORY_SM:
    if (is_listed(code_point, U"⁺⁻"))
      return AISP_GLYPH_SUPERSCRIPT;
    if (is_listed(code_point, U"₊₋℘"))
      return AISP_GLYPH_LETTER;
    return is_listed(code_point, U"⊘⊞∂∇∞√∑∏∐∫⋀⋁⋂⋃⨁⨂⨀") ? AISP_GLYPH_CONSTANT : AISP_GLYPH_OPERATOR;
  case UTF8PROC_CATEGORY_SO:
    return AISP_GLYPH_CONSTANT;
  case UTF8PROC_CATEGORY_ZS:
  case UTF8PROC_CATEGORY_CF:
    return AISP_GLYPH_SPACE;
  default:
    return AISP_GLYPH_UNKNOWN;
  }
}

AispGlyph aisp_glyph(uint32_t code_point) {
  if (code_point < COUNT_OF(glyphs) && glyphs[code_point].role)
    return glyphs[code_point];
  const AispGlyphRole role = role_by_category(code_point);
  return (AispGlyph){.role = (uint8_t)role,
                     .op = role == AISP_GLYPH_OPERATOR ? AISP_OP_RELATION : AISP_OP_NONE};
}

typedef struct {
  uint32_t written;
  const char *intended;
} Lookalike;

static const Lookalike symbol_lookalikes[] = {
    {U'∊', "∈"}, {U'≝', "≜"}, {U'∣', "|"},     {U'∆', "Δ"},           {U'µ', "μ"},
    {U'Ø', "∅"}, {U'⌀', "∅"}, {OHM_SIGN, "Ω"}, {OLD_LEFT_ANGLE, "⟨"}, {OLD_RIGHT_ANGLE, "⟩"},
    {0, NULL},
};

static const Lookalike tag_lookalikes[] = {
    {'E', "Ε"},  {U'Е', "Ε"}, {'X', "Χ"},  {U'Х', "Χ"}, {U'Г', "Γ"},     {U'∑', "Σ"},
    {U'Ʃ', "Σ"}, {U'Ʌ', "Λ"}, {U'∧', "Λ"}, {U'ϴ', "Θ"}, {OHM_SIGN, "Ω"}, {0, NULL},
};

static const char *intended(const Lookalike *table, uint32_t code_point) {
  while (table->intended && table->written != code_point)
    table++;
  return table->intended;
}

const char *aisp_intended_glyph(uint32_t code_point) {
  return intended(symbol_lookalikes, code_point);
}

const char *aisp_intended_tag(Text tag) {
  uint32_t width = 0;
  const uint32_t first = tag.size > 0 ? aisp_decode(tag.data, &width) : 0;
  return width == tag.size ? intended(tag_lookalikes, first) : NULL;
}
