// Why a value does not meet a schema. It is cheap to note, and put into words only at the end.
#pragma once

#include "language/grammar/schema/node.h"

typedef struct {
  const Schema *schema;
  const char *keyword; // NULL for the schema `false`
  const Json *value;
  Text name; // of the member that it is about, if any
} Failure;

const char *failure_text(Arena *arena, const Failure *failure);
