// Rewrites ECMA-262 and XML Schema patterns for PCRE2, which spells several things differently.
#include "language/grammar/pattern_syntax.h"

#include "language/grammar/scanner.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// PCRE2 counts backtracking but not scanning. A callout at each place where a scan can restart
// lets the matcher watch the clock.
#define CLOCK_CHECK "(?C)"

#define ECMA_SPACE                                                                                 \
  "\\t-\\r \\xa0\\x{1680}\\x{2000}-\\x{200a}\\x{2028}\\x{2029}"                                    \
  "\\x{202f}\\x{205f}\\x{3000}\\x{feff}"
#define ECMA_NOT_SPACE                                                                             \
  "\\x00-\\x08\\x0e-\\x1f!-\\x9f\\xa1-\\x{167f}\\x{1681}-\\x{1fff}\\x{200b}-\\x{2027}"             \
  "\\x{202a}-\\x{202e}\\x{2030}-\\x{205e}\\x{2060}-\\x{2fff}\\x{3001}-\\x{fefe}"                   \
  "\\x{ff00}-\\x{10ffff}"

// An escape that stands for a class, and the members of that class.
typedef struct {
  PatternSyntax syntax;
  char letter;
  const char *members;
} Shorthand;

static const Shorthand SHORTHANDS[] = {
    {PATTERN_ECMA, 'd', "\\d"},
    {PATTERN_ECMA, 'D', "\\D"},
    {PATTERN_ECMA, 'w', "\\w"},
    {PATTERN_ECMA, 'W', "\\W"},
    {PATTERN_ECMA, 's', ECMA_SPACE},
    {PATTERN_ECMA, 'S', ECMA_NOT_SPACE},
    {PATTERN_XSD, 'd', "\\p{Nd}"},
    {PATTERN_XSD, 'D', "\\P{Nd}"},
    {PATTERN_XSD, 'w', "\\p{L}\\p{M}\\p{N}\\p{S}"},
    {PATTERN_XSD, 'W', "\\p{P}\\p{Z}\\p{C}"},
    {PATTERN_XSD, 's', " \\t\\n\\r"},
    {PATTERN_XSD, 'S', "\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f!-\\x{10ffff}"},
    {PATTERN_XSD, 'i', "\\p{L}\\p{Nl}_:"},
    {PATTERN_XSD, 'c', "\\p{L}\\p{M}\\p{Nl}\\p{Nd}_:.\\xb7\\-"},
};

// ECMA-262 accepts the long names of general categories. PCRE2 knows only the short ones.
static const struct {
  const char *name, *abbreviation;
} CATEGORIES[] = {
    {"Letter", "L"},
    {"Cased_Letter", "L&"},
    {"LC", "L&"},
    {"Uppercase_Letter", "Lu"},
    {"Lowercase_Letter", "Ll"},
    {"Titlecase_Letter", "Lt"},
    {"Modifier_Letter", "Lm"},
    {"Other_Letter", "Lo"},
    {"Mark", "M"},
    {"Combining_Mark", "M"},
    {"Nonspacing_Mark", "Mn"},
    {"Spacing_Mark", "Mc"},
    {"Enclosing_Mark", "Me"},
    {"Number", "N"},
    {"Decimal_Number", "Nd"},
    {"digit", "Nd"},
    {"Letter_Number", "Nl"},
    {"Other_Number", "No"},
    {"Punctuation", "P"},
    {"punct", "P"},
    {"Connector_Punctuation", "Pc"},
    {"Dash_Punctuation", "Pd"},
    {"Open_Punctuation", "Ps"},
    {"Close_Punctuation", "Pe"},
    {"Initial_Punctuation", "Pi"},
    {"Final_Punctuation", "Pf"},
    {"Other_Punctuation", "Po"},
    {"Symbol", "S"},
    {"Math_Symbol", "Sm"},
    {"Currency_Symbol", "Sc"},
    {"Modifier_Symbol", "Sk"},
    {"Other_Symbol", "So"},
    {"Separator", "Z"},
    {"Space_Separator", "Zs"},
    {"Line_Separator", "Zl"},
    {"Paragraph_Separator", "Zp"},
    {"Other", "C"},
    {"Control", "Cc"},
    {"cntrl", "Cc"},
    {"Format", "Cf"},
    {"Surrogate", "Cs"},
    {"Private_Use", "Co"},
    {"Unassigned", "Cn"},
};

typedef struct {
  Scanner source;
  PatternSyntax syntax;
  Buffer *out;
  const char *problem;
} Translator;

static void emit(Translator *translator, const char *text) {
  buffer_add_string(translator->out, text);
}

static void copy_byte(Translator *translator) {
  buffer_add_byte(translator->out, (char)scan_byte(&translator->source));
}

// \p{...} or \P{...}, read up to its letter.
static void translate_property(Translator *translator, int letter) {
  Scanner *source = &translator->source;
  Text name;
  if (!scan_literal(source, "{") || !scan_until(source, "}", &name)) {
    translator->problem = "\\p needs a property name in braces";
    return;
  }
  Scanner rest = scanner_over(name);
  if (scan_literal(&rest, "General_Category=") || scan_literal(&rest, "gc=")) {
    name = scan_rest(&rest);
  }
  for (size_t i = 0; i < COUNT_OF(CATEGORIES); i++) {
    if (text_is(name, CATEGORIES[i].name)) {
      name = text_of(CATEGORIES[i].abbreviation);
    }
  }
  buffer_printf(translator->out, "\\%c{%.*s}", letter, TEXT_ARGS(name));
}

static void translate_unicode_escape(Translator *translator) {
  uint32_t code_point = 0;
  if (scan_unicode_escape(&translator->source, &code_point)) {
    buffer_printf(translator->out, "\\x{%x}", code_point);
  } else {
    translator->problem = "\\u needs four hexadecimal digits, or a code point in braces";
  }
}

// Translates what follows a backslash. Returns whether it stands for a class.
static bool translate_escape(Translator *translator, bool in_class) {
  const int letter = scan_byte(&translator->source);
  const bool ecma = translator->syntax == PATTERN_ECMA;
  for (size_t i = 0; i < COUNT_OF(SHORTHANDS); i++) {
    if (SHORTHANDS[i].syntax == translator->syntax && SHORTHANDS[i].letter == letter) {
      buffer_printf(translator->out, in_class ? "%s" : "[%s]", SHORTHANDS[i].members);
      return true;
    }
  }
  if (letter == 'p' || letter == 'P') {
    translate_property(translator, letter);
    return true;
  }
  if (letter == SCAN_END) {
    translator->problem = "it ends in a backslash";
  } else if (ecma && letter == 'u') {
    translate_unicode_escape(translator);
  } else if (ecma && letter == 'v') {
    emit(translator, "\\x0b");
  } else if (!isalnum(letter) || strchr(ecma ? "bBcfknrtx0123456789" : "nrt", letter)) {
    buffer_printf(translator->out, "\\%c", letter);
  } else {
    translator->problem = "it has an escape that this dialect of pattern lacks";
  }
  return false;
}

// The members of a class, up to its closing bracket or a subtraction. Returns true at the latter.
static bool translate_members(Translator *translator) {
  Scanner *source = &translator->source;
  bool after_class = false;
  while (!translator->problem && !scan_literal(source, "]")) {
    if (translator->syntax == PATTERN_XSD && scan_literal(source, "-[")) {
      return true;
    }
    if (scan_literal(source, "\\")) {
      after_class = translate_escape(translator, true);
      continue;
    }
    const int next = scan_peek(source);
    if (next == SCAN_END) {
      translator->problem = "a character class is not closed";
      break;
    }
    // PCRE2 would read [:alpha:] as a POSIX class, and the hyphen of [\w-.] as a range.
    if (next == '[' || next == ':' || next == '.' || next == '=' || (next == '-' && after_class)) {
      emit(translator, "\\");
    }
    copy_byte(translator);
    after_class = false;
  }
  return false;
}

// A class, after its opening bracket. XSD's [a-z-[aeiou]] becomes (?:[a-z](?<!(?:[aeiou]))).
static void translate_class(Translator *translator) {
  size_t subtractions = 0;
  for (;;) {
    emit(translator, translator->syntax == PATTERN_XSD ? "(?:[" : "[");
    const bool subtracts = translate_members(translator);
    emit(translator, "]");
    if (!subtracts) {
      break;
    }
    emit(translator, "(?<!");
    subtractions++;
  }
  emit(translator, translator->syntax == PATTERN_XSD ? ")" : "");
  for (; subtractions > 0; subtractions--) {
    emit(translator, "))");
    if (!scan_literal(&translator->source, "]")) {
      translator->problem = "a subtraction must come last in its class";
    }
  }
}

// A group, after its opening parenthesis.
static void translate_group(Translator *translator) {
  static const char *const LOOKAROUNDS[] = {"?=", "?!", "?<=", "?<!"};
  Scanner *source = &translator->source;
  emit(translator, "(");
  if (scan_peek(source) != '?' && scan_peek(source) != '*') {
    return;
  }
  if (translator->syntax == PATTERN_ECMA) {
    for (size_t i = 0; i < COUNT_OF(LOOKAROUNDS); i++) {
      if (scan_literal(source, LOOKAROUNDS[i])) {
        buffer_printf(translator->out, "%s" CLOCK_CHECK, LOOKAROUNDS[i]);
        return;
      }
    }
    if (scan_sees(source, "?:") || scan_sees(source, "?<")) {
      return;
    }
  }
  translator->problem = "it has a kind of group that this dialect of pattern lacks";
}

const char *pattern_translate(Text source, PatternSyntax syntax, Buffer *out) {
  if (syntax == PATTERN_PCRE) {
    buffer_add(out, source);
    return NULL;
  }
  const bool xsd = syntax == PATTERN_XSD;
  Translator translator = {.source = scanner_over(source), .syntax = syntax, .out = out};
  Scanner *rest = &translator.source;
  emit(&translator, xsd ? "\\A(?:" : CLOCK_CHECK "(?:");
  size_t open_groups = 0;
  while (!translator.problem && scan_peek(rest) != SCAN_END) {
    if (scan_literal(rest, "\\")) {
      translate_escape(&translator, false);
    } else if (scan_literal(rest, "[")) {
      translate_class(&translator);
    } else if (scan_literal(rest, "(")) {
      open_groups++;
      translate_group(&translator);
    } else if (scan_literal(rest, ".")) {
      emit(&translator, xsd ? "[^\\n\\r]" : "[^\\n\\r\\x{2028}\\x{2029}]");
    } else if (scan_sees(rest, ")") && open_groups-- == 0) {
      translator.problem = "it closes a group that was never opened";
    } else {
      emit(&translator, xsd && (scan_sees(rest, "^") || scan_sees(rest, "$")) ? "\\" : "");
      copy_byte(&translator);
    }
  }
  emit(&translator, xsd ? ")\\z" : ")");
  return translator.problem;
}
