// A request while it runs: its arguments, options and files, and the ways in which it answers.
// Every front runs the same calls, so read files through call_read, never from the disk directly.
// All functions may be used from several threads.
#pragma once

#include "lawbook/lawbook.h"
#include "support/base/budget.h"
#include "support/base/map.h"
#include "support/json/json.h"
#include "support/os/file.h"

#include <pthread.h>

typedef lawbook_session Session;
// A list of options ends with a zeroed one.
typedef lawbook_option Option;

typedef struct {
  const char *name;
  const char *value; // "" for a flag
} GivenOption;

typedef struct {
  void (*release)(void *resource);
  void *resource;
} Deferred;

typedef struct Attest Attest;

typedef struct lawbook_request {
  Arena arena; // lives as long as the request; for the thread that runs the operation
  Session *session;
  const char *operation;
  VEC(const char *) arguments;
  bool json; // --json, or --format json
  bool quiet;
  bool confined;
  bool may_run_lean; // though it is confined
  int jobs;
  uint64_t seed;
  lawbook_peers peers;
  atomic_bool cancelled;

  // The rest is reached through the functions below.
  VEC(GivenOption) given;
  VEC(const Option *) options;
  Map files;
  lawbook_sink sink;
  pthread_mutex_t lock;
  Buffer output;
  Buffer error;
  lawbook_status status;
  double next_progress;
  VEC(Deferred) deferred;
  Attest *attest; // see attest.h
} Call;

// Options. Their types and ranges were checked before the operation began.

bool call_has(const Call *call, const char *option); // it was given
// The last value given, else the fallback, else NULL.
const char *call_text(const Call *call, const char *option);
// Each value of an option that repeats, then NULL.
const char *call_text_at(const Call *call, const char *option, size_t index);
bool call_text_is(const Call *call, const char *option, const char *value);
int64_t call_integer(const Call *call, const char *option); // 0 if it has no value
double call_number(const Call *call, const char *option);
// A budget that ends after `seconds` (0: never), at the memory limit, or when the call is
// cancelled.
Budget call_budget(const Call *call, double seconds);

// Files. A name is one of the request's own files or, unless it is confined, a path or "-".

bool call_has_file(const Call *call, const char *name);
// Raw bytes, followed by a NUL, up to the limit of one document.
bool call_read(const Call *call, Arena *arena, const char *name, Text *bytes,
               Diagnostics *diagnostics);
// The same, checked to be UTF-8, and without a byte order mark.
bool call_read_text(const Call *call, Arena *arena, const char *name, Text *text,
                    Diagnostics *diagnostics);
LineReader *call_lines(const Call *call, const char *name, Diagnostics *diagnostics);
// Replaces a file, or prints the bytes if `path` is "-". A failure fails the call.
bool call_write(Call *call, const char *path, Text bytes);

// Has the resource released when the operation ends.
void call_defer(Call *call, void (*release)(void *resource), void *resource);

// Answering

void call_print(Call *call, Text text);
void call_printf(Call *call, const char *format, ...) PRINTF_LIKE(2, 3);
void call_print_json(Call *call, const Json *value); // as one line
// A line for a person, beside the results, unless --quiet.
void call_note(Call *call, const char *format, ...) PRINTF_LIKE(2, 3);
// Shows the diagnostics to a person; warnings not under --quiet.
void call_show(Call *call, const Diagnostics *diagnostics);
// Cheap: it is passed on only a few times a second.
void call_progress(Call *call, double fraction, const char *format, ...) PRINTF_LIKE(3, 4);
// Raises the call's status, if this one outranks it.
void call_raise(Call *call, lawbook_status status);
// Reports that the call as a whole went wrong, with LAWBOOK_ERROR. Both return false.
bool call_fail(Call *call, const char *format, ...) PRINTF_LIKE(2, 3);
bool call_fail_with(Call *call, const Diagnostics *diagnostics);
