// Words the end of a match that did not succeed.
#include "language/grammar/matching.h"

#include "support/base/utf8.h"
#include "support/json/pointer.h"

enum {
  BRIEF_BYTES = 80
};

bool matching_halt(Matching *matching, GrammarFault fault, const char *format, ...) {
  if (matching->halted != GRAMMAR_OK)
    return false;
  matching->halted = fault;
  va_list arguments;
  va_start(arguments, format);
  diagnose_va(matching->diagnostics, SEVERITY_ERROR, grammar_fault_code(fault), NO_SPAN, format,
              arguments);
  va_end(arguments);
  return false;
}

void matching_reject(Matching *matching, const Json *root, const Json *value, const char *format,
                     ...) {
  va_list arguments;
  va_start(arguments, format);
  const Text why = text_vformat(matching->arena, format, arguments);
  va_end(arguments);
  matching->pointer = json_pointer_to(matching->arena, root, value);
  diagnose_error(matching->diagnostics, grammar_fault_code(GRAMMAR_MISMATCH),
                 (Span){value->offset, 1}, "at %s: %s",
                 value == root ? "the top" : matching->pointer, why.data);
}

const char *text_in_brief(Arena *arena, Text text) {
  Text start = text_slice(text, 0, BRIEF_BYTES);
  start.size = utf8_valid_prefix(start);
  return text_format(arena, "%.*s%s", TEXT_ARGS(start), start.size < text.size ? "…" : "").data;
}

const char *value_in_brief(Arena *arena, const Json *value) {
  if (value->cbor == CBOR_ITEM_TAG)
    return text_format(arena, "tag %.*s", TEXT_ARGS(value->members[0].value.text)).data;
  if (value->cbor == CBOR_ITEM_BYTES)
    return text_format(arena, "h'%s'", text_in_brief(arena, value->text)).data;
  if (value->kind == JSON_OBJECT || value->cbor == CBOR_ITEM_MAP)
    return text_format(arena, "%s with %u member%s", value->cbor ? "a map" : "an object",
                       value->count, plural(value->count))
        .data;
  if (value->kind == JSON_ARRAY)
    return text_format(arena, "an array of %u item%s", value->count, plural(value->count)).data;
  if (value->kind == JSON_NUMBER || value->cbor != CBOR_ITEM_NONE)
    return text_in_brief(arena, value->text);
  Json shown = *value;
  if (value->kind == JSON_STRING && value->text.size > BRIEF_BYTES)
    shown.text = text_of(text_in_brief(arena, value->text));
  Buffer out = {.arena = arena};
  json_write(&out, &shown);
  return buffer_text(&out).data;
}

bool matching_halt_on_exponent(Matching *matching) {
  return matching_halt(matching, GRAMMAR_REFUSED, "a number's exponent is too long to compare");
}
