// Reasons: a few features of a hypothesis and a goal that go with one answer, without exception
// among the pairs that are known. They say nothing of laws outside the set.
#pragma once

#include "engine/advice/features.h"
#include "remember/book/projection.h"

// The features that a law must have, and those that it must lack.
typedef struct {
  uint32_t has, lacks;
} Condition;

typedef struct {
  Condition hypothesis, goal;
  bool holds;        // the answer that it goes with
  uint64_t coverage; // pairs with these features and that answer
  uint64_t open;     // pairs with these features and no answer yet
  uint64_t fresh;    // of those that it covers, the pairs that no earlier reason does
} Reason;

typedef VEC(Reason) Reasons;

// Up to `most` minimal reasons, each covering the most that those before it leave. The projection
// is complete, and its laws are equations.
Reasons reasons_find(Arena *arena, const Projection *projection, size_t most);

void reason_write(Buffer *out, const Reason *reason);
