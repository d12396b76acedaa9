// All that follows, among a set of laws, from some proofs and models: by transitivity, its two
// contrapositives and duality. Give it only what crossed the boundary. One thread uses it at a
// time.
#pragma once

#include "language/algebra/law_set.h"
#include "support/base/bits.h"

typedef VEC(uint32_t) Places;

// Where the book keeps a refutation: the key of a claim that it settles, or of that claim's dual.
typedef struct {
  ClaimKey key;
  uint64_t mirrored; // as wide as the key's parts, so that the bytes have no padding
} Refuter;

// A refutation in which other laws cannot be evaluated.
typedef struct {
  uint32_t refuter;
  uint32_t hypothesis;
  Places goals;
} Pinned;

typedef struct {
  const LawSet *set;
  BitMatrix implies; // row: hypothesis; always transitively closed
  BitMatrix refuted; // closed after projection_settle
  uint32_t *leaders; // an equivalent law for each; after projection_settle, the first of its class
  uint64_t *leading; // the laws that lead themselves

  VEC(Refuter) refuters;
  Places *refuted_by; // for each law, the refuters that added to its row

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

// Each also adds the dual fact.
void projection_add_proof(Projection *projection, uint32_t hypothesis, uint32_t goal);
// `standings` has the kernel's Standing for each law of the set.
void projection_add_model(Projection *projection, ClaimKey key, const uint8_t *standings);
void projection_add_refutation(Projection *projection, ClaimKey key, uint32_t hypothesis,
                               const uint32_t *goals, size_t goal_count);

// Brings classes and contrapositives up to date with the latest proofs.
void projection_settle(Projection *projection);

// Fills `open`, a row, with the goals that are open for the hypothesis, and counts them.
// `among` narrows the goals, or is NULL.
size_t projection_open(const Projection *projection, uint32_t hypothesis, const uint64_t *among,
                       uint64_t *open);
PairCounts projection_count(const Projection *projection);
