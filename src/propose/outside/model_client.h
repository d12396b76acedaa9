// A model behind an OpenAI-compatible endpoint. What it says is only ever a proposal.
#pragma once

#include "support/base/budget.h"
#include "support/json/json.h"

typedef struct ModelClient ModelClient;

typedef struct {
  const char *endpoint; // such as http://localhost:8080/v1
  const char *key;      // or NULL
  double per_minute;    // requests, or 0 for no limit of ours
  const atomic_bool *cancelled;
} ModelSettings;

// One thread uses it at a time. Failures are `model` errors.
ModelClient *model_client_open(const ModelSettings *settings, Diagnostics *diagnostics);
void model_client_close(void *client);

typedef struct {
  const char *model;
  Text system, user; // the first may be empty
  double temperature;
  int64_t seed;
} Prompt;

typedef struct {
  Text text;
  int64_t prompt_tokens; // as the server counts them, or 0
} ModelReply;

// Each waits and tries again while the server is busy. Results live in the arena of the
// diagnostics.
bool model_chat(ModelClient *client, const Prompt *prompt, ModelReply *reply,
                Diagnostics *diagnostics);
// An array of numbers, or NULL.
const Json *model_embed(ModelClient *client, const char *model, Text text,
                        Diagnostics *diagnostics);
