// A file that is written in pieces, and takes the place of the old one only when it is whole.
// An existing file keeps its mode, and a link its target; a device or a pipe is simply written to.
#pragma once

#include "support/base/diagnostic.h"

typedef struct Draft Draft;

// The mode of a new file, before the umask.
typedef enum {
  DRAFT_SHARED = 0666,
  DRAFT_PRIVATE = 0600,
} DraftMode;

Draft *draft_open(const char *path, DraftMode mode, Diagnostics *diagnostics); // NULL on failure
// A failure is reported by draft_commit.
void draft_add(Draft *draft, Text bytes);

// Both free the draft.
bool draft_commit(Draft *draft, Diagnostics *diagnostics);
void draft_abandon(Draft *draft);
