// Core verification of a file: bytes, CIDs, signatures, references and signers. It runs no parser
// of grammars, no checker and no solver, so it says who vouched for what, and not that it is so.
#pragma once

#include "verify/witness/policy.h"

// In rising order of severity.
typedef enum {
  CORE_ACCEPTED,
  CORE_OPEN, // a subject was left out, and has not been given
  CORE_REJECTED,
} CoreVerdict;

typedef struct {
  Trust trust;
  Exhibits subjects; // artifacts, for the places from which they were detached
  int jobs;
} CoreRequest;

typedef struct {
  CoreVerdict verdict;
  Json details; // {reason, signer, members, roots: [...], ...}
  Buffer text;  // for a person, in whole lines
} CoreReport;

// `name` is the file's path. A memento alone is verified too.
CoreReport core_verify(Arena *arena, const CoreRequest *request, const char *name, Text bytes);
const char *core_verdict_name(CoreVerdict verdict);

// The same dossier, with each of the subjects back in its place.
Dossier dossier_attach(Arena *arena, const Dossier *dossier, Exhibits subjects);
