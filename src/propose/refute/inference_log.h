// Everything that a search by cases inferred, from which the steps that mattered are picked.
#pragma once

#include "language/certificate/derivation.h"

typedef uint32_t Inference; // its place in the log

// One of the atoms that an inference concluded or assumed.
typedef uint32_t Fact;

enum {
  FACT_PLACE_BITS = 8,
  MOST_LEVELS = 64, // of nested cases
};

static inline Fact fact_of(Inference inference, size_t place) {
  return inference << FACT_PLACE_BITS | (Fact)place;
}

typedef struct {
  Inference assumption;
  Inference refutation;
} ClosedCase;

typedef struct {
  uint64_t levels; // the cases that it rests on, by their depth
  uint32_t axiom;
  uint32_t first;  // in `numbers`: its premises, then its closed cases
  uint32_t number; // while extracting: that of its first fact on the present branch
  uint16_t premise_count;
  uint8_t case_count;
  uint8_t atom_count;
} LogEntry;

// Start from `{.arena}`.
typedef struct {
  Arena *arena;
  VEC(LogEntry) entries;
  VEC(uint32_t) numbers;
} InferenceLog;

// The atoms of a case at this depth, or with a negative depth those of the obligation.
Inference log_assumption(InferenceLog *log, int level, size_t atom_count);
// A use of an axiom with one case, or with none, which makes it a refutation.
Inference log_step(InferenceLog *log, size_t axiom, const Fact *premises, size_t premise_count,
                   size_t atom_count);
// A refutation by an axiom whose cases, assumed at this depth, were all refuted.
Inference log_split(InferenceLog *log, size_t axiom, const Fact *premises, size_t premise_count,
                    int level, const ClosedCase *cases, size_t case_count);
// The same fact, read with the two sides of an equality as one.
Fact log_rewrite(InferenceLog *log, Fact fact, Fact equality);

static inline bool log_rests_on(const InferenceLog *log, Inference inference, int level) {
  return log->entries.items[inference].levels >> level & 1;
}

// Forgets all but the first `count` inferences.
void log_truncate(InferenceLog *log, size_t count);
// The steps that lead from the obligation's assumptions to the refutation.
Derivation log_extract(Arena *arena, InferenceLog *log, ClosedCase root);
