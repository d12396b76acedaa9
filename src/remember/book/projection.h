// All that follows, among a set of laws, from some proofs and models: by transitivity, its two
// contrapositives and duality. Give it only what crossed the boundary. One thread uses it at a
// time.
#pragma once

#include "language/algebra/law_set.h"
#include "support/base/bits.h"

typedef VEC(uint32_t) Places;

// A refutation in which other laws cannot be evaluated.
typedef struct {
  uint32_t hypothesis;
  Places goals;
} Pinned;

typedef struct {
  const LawSet *set;
  BitMatrix implies; // row: hypothesis; always transitively closed
  BitMatrix refuted; // closed after projection_settle
  uint32_t *leaders; // an equivalent law for each; after projection_settle, the first of its class
  uint64_t *leading; // the laws that lead themselves

  Places
      *refuted_by; // for each law, the tags of the models that added to its row; 0 for the pinned

  Arena arena;
  Places *stronger; // for each law, those with a proof that leads straight to it
  VEC(Pinned) pinned;
  Places waiting;
  uint64_t *scratch; // two rows
  bool unsettled;
} Projection;

typedef struct {
  uint64_t proved;
  uint64_t refuted;
  uint64_t open;
  bool consistent; // no pair is both proved and refuted
} PairCounts;

void projection_start(Projection *projection, const LawSet *set);
void projection_free(Projection *projection);

// Each also adds the dual facts.
void projection_add_proofs(Projection *projection, uint32_t hypothesis, Places goals);
// A model in which some laws hold and others fail. Both sets gain the equivalents of their laws.
// The tag is the caller's name for it, above 0.
void projection_add_model(Projection *projection, uint32_t tag, uint64_t *holding,
                          uint64_t *failing);
void projection_add_refutation(Projection *projection, uint32_t hypothesis, Places goals);

// Brings classes and contrapositives up to date with the latest proofs.
void projection_settle(Projection *projection);
// The same, and gives each pair that is still open the standing of its leaders' pair.
void projection_complete(Projection *projection);

// Fills `open`, a row, with the goals that are open for the hypothesis, and counts them.
// `among` narrows the goals, or is NULL.
size_t projection_open(const Projection *projection, uint32_t hypothesis, const uint64_t *among,
                       uint64_t *open);
PairCounts projection_count(const Projection *projection);
