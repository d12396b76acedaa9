// Parses AISP. Text must be valid UTF-8, and within the limit of one document.
//
// Parsing always gives a tree, in linear time, and reports every fault of syntax on the way.
// Whether the header and the blocks are the right ones is for validate.h to say.
#pragma once

#include "language/aisp/tree.h"

// The whole text as one document. A bare list of statements is its prelude.
const AispDocument *aisp_parse(Arena *arena, Text source, Diagnostics *diagnostics);

typedef enum {
  AISP_UNTIL_HEADER, // of the next document
  AISP_UNTIL_PROSE,  // or until text that is in no block, for a document set bare in Markdown
} AispExtent;

// The document at the start of `span`, whose own span says where it ended. The caller numbers its
// first line.
AispDocument *aisp_parse_first(Arena *arena, Text source, AispSpan span, AispExtent extent,
                               Diagnostics *diagnostics);

// The arithmetic reading of an atom such as price-discount, or NULL if it has none.
const AispNode *aisp_atom_expression(Arena *arena, const AispDocument *document,
                                     const AispNode *atom);
