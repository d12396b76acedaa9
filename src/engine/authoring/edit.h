// What the tools that rewrite a document share. Each takes and gives the text of one document.
#pragma once

#include "language/aisp/validate.h"

typedef struct {
  AispSpan span;
  Text replacement;
  size_t order;
} Edit;

typedef VEC(Edit) Edits;

void edit_add(Arena *arena, Edits *edits, AispSpan span, Text replacement);
// They must not overlap. Insertions at one place keep their order.
Text edits_apply(Arena *arena, Text source, Edits edits);

typedef struct {
  const AispDocument *document;
  Diagnostics diagnostics; // of syntax
} Parsed;

Parsed parse_text(Arena *arena, Text source);
// Whether the two have the same statements, in blocks of the same kinds. Blocks may have moved.
bool documents_say_the_same(Arena *arena, const AispDocument *a, const AispDocument *b);
// The text between a block's brackets.
AispSpan block_inside(const AispDocument *document, const AispBlock *block);
// Where a block belongs in the published order.
int block_rank(const AispBlock *block);

// Lays the document out with a statement on each line. It keeps every comment, and the tree.
Text aisp_format(Arena *arena, Text source);
// Rewrites δ, φ and τ in the evidence to what is measured.
Text aisp_stamp(Arena *arena, Text source);

typedef struct {
  const char *name, *date; // for a header that is missing
  VEC(const char *) done;  // gains what was repaired
} Repairs;

// The recovery ρ*, and then the density optimiser opt_δ. Neither changes what a statement says.
Text aisp_fix(Arena *arena, Text source, Repairs *repairs);
// Composes well-formed documents block by block. A name that two define differently is an error.
Text aisp_merge(Arena *arena, const AispDocument *const *documents, const char *const *names,
                size_t count, Diagnostics *diagnostics);
// Makes the changes that blocks named Add, Replace and Remove ask for. NULL data on an error, which
// is about `edit`.
Text aisp_amend(Arena *arena, const AispDocument *edit, const AispDocument *target,
                Diagnostics *diagnostics);
