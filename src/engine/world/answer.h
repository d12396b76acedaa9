// The one shape in which every world answers a claim.
#pragma once

#include "engine/world/call.h"

typedef enum {
  VERDICT_OPEN,
  VERDICT_TRUE,
  VERDICT_FALSE,
  VERDICT_ACCEPTED,
  VERDICT_REJECTED,
  VERDICT_ERROR,
} Verdict;

enum {
  VERDICT_COUNT = VERDICT_ERROR + 1
};

// How the verdict is known.
typedef enum {
  BASIS_ADVISORY,
  BASIS_VERIFIED,   // checked just now
  BASIS_REMEMBERED, // accepted memory, or derived from it
} Basis;

typedef struct {
  Json id;
  Verdict verdict;
  Basis basis;
  const char *terminal_form; // or NULL
  const char *certificate;   // a CID, or NULL
  Diagnostics diagnostics;
  Json details; // an object with the fields that the world adds
  Buffer text;  // the answer for a person, in whole lines; not needed under --json
} Answer;

// An open, advisory answer whose parts live in `arena`.
Answer answer_new(Arena *arena, Text id);
void answer_set(Answer *answer, const char *field, Json value);

const char *verdict_name(Verdict verdict);
lawbook_status verdict_status(Verdict verdict);
Json diagnostics_to_json(Arena *arena, const Diagnostics *diagnostics);
Json answer_to_json(const Answer *answer);
// Replaces the answer's text by its line of JSON.
void answer_write_json(Answer *answer);

// Prints the answer as the call wants it, and raises the call's status by its verdict.
void answer_deliver(Call *call, Answer *answer);
