// Drafts, as temporary files beside their targets.
#include "support/os/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Draft {
  Arena arena;
  const char *target;
  const char *temporary; // NULL when the target is written directly
  int descriptor;
  int error; // the first errno
};

static void note_error(Draft *draft, bool failed) {
  if (failed && !draft->error)
    draft->error = errno;
}

static void open_temporary(Draft *draft, const struct stat *old, DraftMode mode) {
  char resolved[PATH_MAX];
  if (old && realpath(draft->target, resolved))
    draft->target = text_copy(&draft->arena, text_of(resolved)).data;
  draft->temporary = text_format(&draft->arena, "%s.%d.partial", draft->target, gettid()).data;
  unlink(draft->temporary); // left by a process that was killed, and had our number
  draft->descriptor = open(draft->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (old && draft->descriptor >= 0)
    fchmod(draft->descriptor, old->st_mode & ALLPERMS);
}

Draft *draft_open(const char *path, DraftMode mode, Diagnostics *diagnostics) {
  Draft *draft = heap_allocate(1, sizeof *draft);
  draft->target = text_copy(&draft->arena, text_of(path)).data;
  struct stat old;
  const bool exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    draft->descriptor = open(path, O_WRONLY | O_CLOEXEC);
  else
    open_temporary(draft, exists ? &old : NULL, mode);
  if (draft->descriptor >= 0)
    return draft;
  diagnose_error(diagnostics, "io", NO_SPAN, "cannot write %s: %m", path);
  draft_abandon(draft);
  return NULL;
}

void draft_add(Draft *draft, Text bytes) {
  while (bytes.size && !draft->error) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(draft->descriptor, bytes.data, bytes.size));
    note_error(draft, written < 0);
    bytes = text_from(bytes, (size_t)MAX(written, 0));
  }
}

bool draft_commit(Draft *draft, Diagnostics *diagnostics) {
  note_error(draft, fsync(draft->descriptor) != 0 && errno != EINVAL);
  note_error(draft, close(draft->descriptor) != 0);
  draft->descriptor = -1;
  if (draft->temporary && !draft->error)
    note_error(draft, rename(draft->temporary, draft->target) != 0);
  const bool committed = !draft->error;
  errno = draft->error;
  if (committed)
    draft->temporary = NULL;
  else
    diagnose_error(diagnostics, "io", NO_SPAN, "cannot write %s: %m", draft->target);
  draft_abandon(draft);
  return committed;
}

void draft_abandon(Draft *draft) {
  if (draft->descriptor >= 0)
    close(draft->descriptor);
  if (draft->temporary)
    unlink(draft->temporary);
  arena_free(&draft->arena);
  free(draft);
}
