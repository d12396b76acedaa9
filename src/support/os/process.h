// Running another program to its end. It gets an argument vector, never a shell, and neither it
// nor its process group outlives the run, even if this process is killed.
#pragma once

#include "support/base/budget.h"
#include "support/base/text.h"

typedef struct {
  const char *const *arguments;   // ends with NULL; the first is a path, see program_find
  const char *const *environment; // "NAME=value", ends with NULL; NULL for an empty one
  const char *folder;             // to start in; NULL for ours
  Text input;                     // its standard input

  // A zero limit is no limit.
  double deadline;              // on the scale of clock_seconds
  size_t memory_limit;          // writable bytes, for each of its processes
  size_t file_limit;            // bytes in any one file that it writes
  const atomic_bool *cancelled; // may be NULL
} Process;

typedef enum {
  PROCESS_EXITED,      // `status` is the exit code
  PROCESS_SIGNALLED,   // `status` is the signal; running out of memory often looks like this
  PROCESS_NOT_STARTED, // `status` is an errno
  PROCESS_TIMED_OUT,
  PROCESS_CANCELLED,
  PROCESS_FLOODED, // it printed more than the limit of one document
} ProcessEnd;

typedef struct {
  ProcessEnd end;
  int status;
  Text output; // these two end with a NUL, and hold what was printed until the end
  Text errors;
} ProcessResult;

// May be called from several threads.
ProcessResult process_run(Arena *arena, const Process *process);

static inline bool process_succeeded(const ProcessResult *result) {
  return result->end == PROCESS_EXITED && result->status == 0;
}

// How it ended, to follow the program's name: "reached the time limit", and the like.
const char *process_describe_end(Arena *arena, const ProcessResult *result);

// The absolute path of a program on PATH, or of `name` itself if that has a slash. NULL if there is
// none. Relative folders on PATH are passed over.
const char *program_find(Arena *arena, const char *name);

// Our own environment without the LAWBOOK_ variables, which may hold or locate secrets. It is for
// programs that the user chose to run.
const char *const *process_user_environment(Arena *arena);
