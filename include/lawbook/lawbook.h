// Lawbook: finds or checks the evidence for a claim, signs what holds, and keeps it.
//
// Everything that the `lawbook` command does is an operation here, with the same name, arguments
// and options. Open a session, describe a request, and run it:
//
//   lawbook_session *session = lawbook_open(NULL);
//   lawbook_request *request = lawbook_request_new("decide");
//   lawbook_request_argument(request, "x*y = x");
//   lawbook_request_argument(request, "x*x = x");
//   lawbook_request_option(request, "json", NULL);
//   lawbook_run(session, request, NULL);
//   puts(lawbook_request_output(request, NULL));
//   lawbook_request_free(request);
//   lawbook_close(session);
//
// Strings are UTF-8. The library copies what it is given, and neither prints nor exits.
// Many threads may run requests in one session; a request belongs to one thread at a time.
#ifndef LAWBOOK_H
#define LAWBOOK_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LAWBOOK_API __attribute__((visibility("default")))

// The outcome of a request, and the command's exit code. An error outranks a rejection, which
// outranks an open claim.
typedef enum {
  LAWBOOK_SETTLED = 0,
  LAWBOOK_REJECTED = 1,
  LAWBOOK_ERROR = 2,
  LAWBOOK_OPEN = 3,
} lawbook_status;

LAWBOOK_API const char *lawbook_version(void);

// Sessions

typedef struct lawbook_session lawbook_session;

// Zeroed settings are the defaults.
typedef struct {
  const char *book; // a folder; by default $LAWBOOK_HOME, else lawbook under the XDG data folder
  bool no_book;     // neither read nor write a book
  const char *key;  // the signing key's file; by default $LAWBOOK_KEY, else the book's own key
} lawbook_settings;

// Never fails: the book is opened, or made, by the first request that needs it.
// `settings` may be NULL.
LAWBOOK_API lawbook_session *lawbook_open(const lawbook_settings *settings);
// The book's folder, owned by the session, or NULL if it has no book.
LAWBOOK_API const char *lawbook_book_folder(const lawbook_session *session);

// Changes whenever a review may have taken an answer back. New answers leave it alone.
LAWBOOK_API unsigned long long lawbook_book_revision(lawbook_session *session);

// Call it once no request is running.
LAWBOOK_API void lawbook_close(lawbook_session *session);

// Requests

typedef struct lawbook_request lawbook_request;

// `operation` is a command's name, such as "decide" or "aisp validate". Mistakes in a request are
// reported when it runs.
LAWBOOK_API lawbook_request *lawbook_request_new(const char *operation);
LAWBOOK_API void lawbook_request_argument(lawbook_request *request, const char *argument);
// `name` has no dashes in front, and `value` is NULL for a flag.
LAWBOOK_API void lawbook_request_option(lawbook_request *request, const char *name,
                                        const char *value);
// Gives the request a file, which arguments and options can then name in place of one on disk.
LAWBOOK_API void lawbook_request_file(lawbook_request *request, const char *name, const void *bytes,
                                      size_t size);
// Marks the request as a stranger's. It then reads only the files that it was given, and cannot
// name a path, a command or a URL, or use an operation that is not `served`.
LAWBOOK_API void lawbook_request_confine(lawbook_request *request);
// Lets a confined request check Lean, which runs its code in the sandbox.
LAWBOOK_API void lawbook_request_allow_lean(lawbook_request *request);
// The processes that share one `map`. Each runs the same request, and rank 0 holds the book and
// answers. One function is called at a time, from any thread.
typedef struct {
  void *context;
  int rank; // from 0
  int count;
  // Sends a copy to each of the others, in order, without waiting for them.
  void (*send)(void *context, const void *bytes, size_t size);
  // The next message, valid until the next call, or NULL if none has arrived.
  const void *(*receive)(void *context, size_t *size);
} lawbook_peers;

LAWBOOK_API void lawbook_request_peers(lawbook_request *request, const lawbook_peers *peers);
LAWBOOK_API void lawbook_request_free(lawbook_request *request);

// Where a running request sends what it has to say. One function is called at a time, from any
// thread, and any may be NULL.
typedef struct {
  void *context;
  // Results. Without this function, they are kept for lawbook_request_output.
  void (*output)(void *context, const char *bytes, size_t size);
  // Diagnostics and summaries, in whole lines, for a person.
  void (*message)(void *context, const char *bytes, size_t size);
  // `fraction` is from 0 to 1, or negative if it is not known.
  void (*progress)(void *context, double fraction, const char *note);
  bool colour;      // whether messages may hold terminal colours
  bool is_terminal; // whether a person reads the results, who must not be sent binary data
} lawbook_sink;

// Runs the request, once. `sink` may be NULL.
LAWBOOK_API lawbook_status lawbook_run(lawbook_session *session, lawbook_request *request,
                                       const lawbook_sink *sink);
// Ends the request early; what it has decided is kept. Safe from any thread or a signal handler.
LAWBOOK_API void lawbook_cancel(lawbook_request *request);
// The results, ending with a NUL and owned by the request. `size` may be NULL.
LAWBOOK_API const char *lawbook_request_output(lawbook_request *request, size_t *size);
// Why the request as a whole failed, or NULL. Owned by the request.
LAWBOOK_API const char *lawbook_request_error(const lawbook_request *request);

// The table of operations, from which fronts make their parsers, help and schemas

typedef enum {
  LAWBOOK_OPTION_FLAG,
  LAWBOOK_OPTION_TEXT,
  LAWBOOK_OPTION_INTEGER,
  LAWBOOK_OPTION_NUMBER,
  LAWBOOK_OPTION_CHOICE,
  LAWBOOK_OPTION_INPUT, // a file to read
} lawbook_option_type;

typedef struct {
  const char *name;
  lawbook_option_type type;
  const char *value_name; // such as "FILE"; for a choice, the choices as "a|b|c"
  const char *help;
  const char *fallback; // the default, or NULL
  double least, most;   // a number's range, unless both are zero
  char letter;          // the short form, or 0
  bool repeats;
  bool local; // touches this machine's files, programs or network; refused to a stranger
} lawbook_option;

typedef struct {
  const char *name;
  const char *usage;       // its arguments, such as "FILE..."
  const char *summary;     // one line
  const char *description; // or NULL
  bool served;             // open to a confined request
  bool is_default;         // of its group: `aisp FILE` means `aisp validate FILE`
  bool is_slow;            // may search until a time limit
  bool is_linear;          // takes time in proportion to its input, and waits for nothing
} lawbook_operation;

// Each returns static data, or NULL past the end.
LAWBOOK_API const lawbook_operation *lawbook_operation_at(size_t index);
// The operation's own options, then those that every operation takes.
LAWBOOK_API const lawbook_option *lawbook_option_at(const lawbook_operation *operation,
                                                    size_t index);

// Whether the option takes this value, which is NULL for a flag. If not, `fault` is filled with
// why.
LAWBOOK_API bool lawbook_option_takes(const lawbook_option *option, const char *value, char *fault,
                                      size_t size);

#ifdef __cplusplus
}
#endif

#endif
