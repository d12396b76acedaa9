// Finds the documents in a file, which is AISP or Markdown with AISP in it, fenced or bare.
#pragma once

#include "language/aisp/tree.h"

typedef struct {
  const AispDocument *document;
  Diagnostics diagnostics; // its faults of syntax, not yet located
} AispReading;

typedef struct {
  bool is_markdown;
  VEC(AispReading) readings; // in order; only Markdown may have none
} AispFile;

// `text` must be valid UTF-8. The file's name and, failing that, its text say which kind it is.
// With `fragments`, blocks in Markdown that have no header count as documents too.
AispFile aisp_read(Arena *arena, const char *name, Text text, bool fragments);

// Whether some line starts as the header of a document does.
bool aisp_has_header_line(Text text);
