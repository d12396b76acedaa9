// What the pocket commands share. A failure fails the call.
#pragma once

#include "engine/world/answer.h"
#include "propose/outside/model_client.h"
#include "remember/pocket/beam.h"

// --vector and --maker. With model_options they say where V_H comes from.
extern const Option signal_options[];

typedef struct {
  Call *call;
  Text maker;
  ModelClient *model; // or NULL
  Text rows;          // float32, given by the caller and not used yet
  size_t width;       // of a row, or 0
} SignalSource;

bool signal_source_open(Call *call, SignalSource *source);

// The target that a text stands for: words, or the name of a file with words or AISP.
bool target_read(SignalSource *source, const char *query, Target *target);

// Keeps the document as a pocket, if it is valid. False, with errors, otherwise.
bool pocket_keep(SignalSource *source, const AispDocument *document, Nucleus nucleus, PocketId *id,
                 Diagnostics *diagnostics);

// The pocket of each argument.
bool call_pocket_ids(Call *call, PocketIds *ids);

// The id, the name and the membrane, as fields of an object.
Json pocket_to_json(Arena *arena, const Pocket *pocket);
