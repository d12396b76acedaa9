// A document's predicates and types, evaluated on real values.
#pragma once

#include "verify/meaning/finding.h"

// The members of `data` are the values of the document's variables, and the whole is `body`.
// Pre, Post and the safety predicates are required; other rules count where they have a value.
AispFindings aisp_check_data(Arena *arena, const AispTheory *theory, const Json *data,
                             Budget *budget);

// A protocol's record type, with the rules that speak of its fields alone.
typedef struct AispProtocol AispProtocol;
// NULL, with an error, if the document defines no such record type. Threads may share the result.
const AispProtocol *aisp_protocol(Arena *arena, const AispDocument *document, Text type,
                                  Diagnostics *diagnostics);
AispFindings aisp_check_record(Arena *arena, const AispProtocol *protocol,
                               const AispDocument *record, Budget *budget);
