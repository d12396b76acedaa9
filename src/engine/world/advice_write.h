// Advice for a person or as JSON. It has no verdict, and its boundary is always `advisory`.
#pragma once

#include "engine/world/call.h"
#include "language/algebra/law.h"

typedef struct {
  Call *call;
  Json fields;
  Buffer text; // in whole lines
} Advice;

Advice advice_new(Call *call, Text id);
void advice_set(Advice *advice, const char *field, Json value);
void advice_set_number(Advice *advice, const char *field, double value);
void advice_print(Advice *advice);

// "E43: x ◇ y = y ◇ x", or the law alone if it has no number.
Text law_label(Arena *arena, const Signature *signature, const Law *law);

// Nothing is printed for NULL.
void proposal_print(Call *call, const Json *proposal);

// Prints each proposal of the array once it is committed, or else `otherwise` as a note.
void proposals_print(Call *call, const Json *proposals, const char *otherwise);
