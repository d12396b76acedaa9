// A world is a kind of claim that `lawbook check` takes, defined by a file NAME_world.c.
#pragma once

#include "engine/world/attest.h"

typedef VEC(Answer) Answers;

// One file, or one piece of a long file, on its way through a check.
typedef struct {
  Call *call;
  const void *prepared; // what the world's `prepare` made
  const char *path;
  bool from_folder; // found in a folder, not named by the user
  bool is_only;     // the call has no other subject
  Arena *arena;     // lives until the answers are delivered
  Answers answers;  // added by subject_answer
} Subject;

// Adds an open answer with this id. The pointer is valid until the next is added.
Answer *subject_answer(Subject *subject, Text id);

// Answers that the subject cannot be read, for these reasons, which lie in `text`.
void subject_fail(Subject *subject, Diagnostics *diagnostics, Text text);

typedef struct {
  const char *name;
  const char *parses; // these three are for `lawbook worlds`
  const char *routes;
  const char *verifies;
  // Says whether the outside verifier is there, and what it is or how to get it. May be NULL.
  bool (*verifier)(Arena *arena, const char **note);

  const char *extensions; // of the files that it takes, as ".aisp .md"
  // For a file whose extension no world or several worlds take: whether it looks like this
  // world's. May be NULL.
  bool (*recognises)(Text bytes);
  const Option *options[2]; // its own lists of options for `check`; each may be NULL

  // Called once before any `check`. May be NULL. A failure
  // calls call_fail, and returns NULL.
  void *(*prepare)(Call *call);
  // Reads the subject and answers it. Subjects are checked in parallel. NULL if it takes no files.
  void (*check)(Subject *subject);

  // Takes over the whole call, if its options or arguments ask for that, as `--grammar` does, and
  // answers through `deliver`. Returns false to leave it alone. May be NULL.
  bool (*take_over)(Call *call, void (*deliver)(void *context, Answer *answer), void *context);
  // Runs a recorded check again; see attest.h. May be NULL.
  bool (*replay)(Replay *replay);
} World;

// The worlds, then NULL.
extern const World *const worlds[];

bool world_takes_extension(const World *world, const char *path);
