// A document's tree as JSON.
#pragma once

#include "language/aisp/tree.h"
#include "support/json/json.h"

// The result borrows from the document. A span is a pair of byte offsets into the file.
Json aisp_tree_to_json(Arena *arena, const AispDocument *document);
