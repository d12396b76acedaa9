// The commands that validate documents and differ in what they show. They take the flags of
// aisp-validator, and keep its JSON fields.
#pragma once

#include "engine/world/aisp/batch.h"
#include "engine/world/aisp/options.h"

typedef enum {
  AISP_SHOW_VERDICT,
  AISP_SHOW_DETAILS,
  AISP_SHOW_TIER,
  AISP_SHOW_DENSITY,
  AISP_SHOW_DERIVATION,
} AispView;

// --long, --strict, --max-size and --ast.
extern const Option aisp_inspect_options[];

void aisp_inspect(Call *call, AispView view);

// Gives an answer the fields of a validation: the tier, the measures and the claims.
void aisp_describe(Answer *answer, const AispDocument *document, const AispValidation *validation);
// Writes "path" or, for one of several documents or one in Markdown, "path:line".
void aisp_write_place(Buffer *out, const char *path, const AispFile *file,
                      const AispDocument *document);
// Writes the tier and the measures on part of a line.
void aisp_write_measures(Buffer *out, const AispValidation *validation);
