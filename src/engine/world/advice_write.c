// Printing advice.
#include "engine/world/advice_write.h"

#include <math.h>

#include "engine/world/session.h"
#include "language/algebra/notation.h"
#include "language/algebra/numbering.h"
#include "verify/witness/printable.h"

Advice advice_new(Call *call, Text id) {
  Advice advice = {call, json_object(), {.arena = &call->arena}};
  advice_set(&advice, "id", json_text(id));
  advice_set(&advice, "boundary", json_string("advisory"));
  return advice;
}

void advice_set(Advice *advice, const char *field, Json value) {
  json_set(&advice->call->arena, &advice->fields, field, value);
}

void advice_set_number(Advice *advice, const char *field, double value) {
  Arena *arena = &advice->call->arena;
  const bool is_whole = fabs(value) < 0x1p53 && value == floor(value);
  advice_set(advice, field,
             is_whole ? json_integer(arena, (int64_t)value) : json_real(arena, value));
}

void advice_print(Advice *advice) {
  if (advice->call->json)
    call_print_json(advice->call, &advice->fields);
  else
    call_print(advice->call, buffer_text(&advice->text));
}

Text law_label(Arena *arena, const Signature *signature, const Law *law) {
  const int64_t number = law_number(signature, law);
  const Text text = law_text(arena, signature, law);
  return number ? text_format(arena, "E%lld: %s", (long long)number, text.data) : text;
}

void proposal_print(Call *call, const Json *proposal) {
  if (proposal && call->json)
    call_print_json(call, proposal);
  else if (proposal)
    call_printf(call, "%s  %-10s %-9s %s\n",
                printable(&call->arena, json_as_text(json_get(proposal, "id"))),
                printable(&call->arena, json_as_text(json_get(proposal, "status"))),
                printable(&call->arena, json_as_text(json_get(proposal, "kind"))),
                printable(&call->arena, json_as_text(json_get(proposal, "summary"))));
}

void proposals_print(Call *call, const Json *proposals, const char *otherwise) {
  Diagnostics diagnostics = {.arena = &call->arena};
  if (!book_flush(session_book(call->session), &diagnostics))
    call_fail_with(call, &diagnostics);
  for (size_t i = 0; i < proposals->count; i++)
    proposal_print(call, &proposals->items[i]);
  call_note(call, "%s",
            proposals->count ? "These are proposals, for `lawbook review accept ID`." : otherwise);
}
