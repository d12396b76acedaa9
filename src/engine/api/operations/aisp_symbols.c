// lawbook aisp symbols: lists and searches the alphabet.
#include "engine/api/operation.h"
#include "language/aisp/alphabet.h"
#include "support/base/utf8.h"

enum {
  GLYPH_COLUMNS = 9
};

static void print_symbol(Call *call, const AispSymbol *symbol) {
  Arena *arena = &call->arena;
  const char *category = aisp_category_name(symbol->category);
  const Json id = symbol->id == AISP_NO_ID ? (Json){} : json_integer(arena, symbol->id);
  if (call->json) {
    Json row = json_object();
    json_set(arena, &row, "id", id);
    json_set(arena, &row, "glyph", json_string(symbol->glyph));
    json_set(arena, &row, "category", json_string(category));
    json_set(arena, &row, "gloss", json_string(symbol->gloss));
    call_print_json(call, &row);
    return;
  }
  const int padding = GLYPH_COLUMNS - (int)utf8_width(text_of(symbol->glyph));
  call_printf(call, "%3.*s  %s%*s%-12s%s\n", TEXT_ARGS(id.text), symbol->glyph, padding, "",
              category, symbol->gloss);
}

static void run(Call *call) {
  size_t found = 0;
  for (const AispSymbol *symbol = aisp_symbols; symbol < aisp_symbols + aisp_symbol_count;
       symbol++) {
    bool wanted = call->arguments.count == 0;
    VEC_EACH (query, call->arguments)
      wanted |= aisp_symbol_matches(symbol, text_of(*query));
    if (wanted)
      print_symbol(call, symbol);
    found += wanted;
  }
  if (found == 0) {
    call_note(call, "no symbol matches");
    call_raise(call, LAWBOOK_REJECTED);
  }
}

const Operation aisp_symbols_operation = {
    .about = {"aisp symbols", "[GLYPH|WORD|CATEGORY]...", "list and search the alphabet",
              .served = true, .is_linear = true},
    .most_arguments = ANY_NUMBER,
    .run = run,
};
