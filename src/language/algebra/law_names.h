// The usual names of laws.
#pragma once

#include "support/base/text.h"

typedef struct {
  const char *name;  // the adjective
  const char *other; // the noun, or another spelling
  const char *law;
} NamedLaw;

// Ends with a zeroed one.
extern const NamedLaw named_laws[];

// In any case, with spaces, hyphens or underscores between words. NULL if there is none.
const NamedLaw *law_named(Text name);
