// Continuation actions: the easier or neighbouring claims that may lead to a hard one's answer.
#pragma once

#include "language/algebra/law.h"

typedef enum {
  ACTION_WEAKER_GOAL, // a special case: its countermodel is the target's, and its proof a hint
  ACTION_STRONGER_HYPOTHESIS, // its countermodel is the target's
  ACTION_DUAL,                // its certificate, mirrored, is the target's
} ActionKind;

typedef struct {
  ActionKind kind;
  Claim claim;
} Action;

typedef VEC(Action) Curriculum;

// For a claim of one goal, the easiest first.
Curriculum curriculum_for(Arena *arena, const Claim *claim);

const char *action_name(ActionKind kind);
