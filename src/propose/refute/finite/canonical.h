// A canonical form for finite algebras.
#pragma once

#include "language/certificate/model/tables.h"

// The cells of the first `symbol_count` tables, under a renaming of the elements that depends on
// their structure alone. Two algebras have the same form exactly if they are isomorphic.
Text canonical_form(Arena *arena, const Signature *signature, size_t symbol_count,
                    const Tables *tables, Budget *budget);
