// The options by which a user sets the rules of validation.
#pragma once

#include "engine/world/call.h"
#include "language/aisp/validate.h"

#define AISP_EXTENSIONS ".aisp .aisp5 .md .markdown"

// --min-tier, --pedantic, --fragment, --density, --allow, --deny and --vocabulary.
extern const Option aisp_rule_options[];

// The rules that the call asks for, in its arena. NULL after failing the call.
AispRules *aisp_rules_of(Call *call);

// Today's date in UTC, as YYYY-MM-DD, or the day of $SOURCE_DATE_EPOCH.
const char *aisp_today(Arena *arena);
// A name for a new document's header, from the name of its file.
const char *aisp_name_of(Arena *arena, const char *path);
