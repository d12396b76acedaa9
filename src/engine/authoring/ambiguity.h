// The paper's protocol for measuring ambiguity (its section 8).
#pragma once

#include "propose/outside/model_client.h"

enum {
  JUDGE_COUNT = 3
};

typedef struct {
  const char *model, *judges[JUDGE_COUNT];
  int64_t samples, hops, seed;
  // Asks a model, or recalls its answer from an earlier run.
  bool (*ask)(void *context, const Prompt *prompt, ModelReply *reply, Diagnostics *diagnostics);
  void *context;
} AmbiguityStudy;

// Runs every task of the suite under each regime that it has a prompt for. The result has a member
// for each regime. False on an error.
bool ambiguity_measure(const AmbiguityStudy *study, const Json *suite, Json *result,
                       Diagnostics *diagnostics);
