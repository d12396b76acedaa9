// The answers of a call over many files: their counts, their diagnostics as text or as one SARIF
// log, and a summary in place of warnings that file after file repeats.
#pragma once

#include "engine/report/sarif.h"
#include "engine/world/answer.h"

typedef struct {
  const char *code;
  size_t shown;
  size_t hidden;
  uint64_t last_file; // a hash of the name of the last file for which one was shown
} WarningCount;

// Start from `Tally tally = {.call = call}`. One thread uses it at a time.
typedef struct {
  Call *call;
  size_t counts[VERDICT_COUNT];
  size_t total;
  Sarif sarif;
  VEC(WarningCount) warnings;
} Tally;

// --format text|json|sarif
extern const Option tally_options[];

// Prints an answer as the call wants it, and raises the call's status by its verdict.
void tally_deliver(Tally *tally, Answer *answer);

// The steps of tally_deliver, for a caller that writes answers on several threads.
void tally_write(const Call *call, Answer *answer, Buffer *out);
void tally_count(Tally *tally, Verdict verdict);
void tally_report(Tally *tally, const Diagnostic *diagnostic);

// Prints the log or the summary of warnings, and frees the tally's memory.
void tally_finish(Tally *tally);
