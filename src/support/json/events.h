// Builds a tree from a parser's events, with the checks that every format shares.
#pragma once

#include "support/json/json.h"

// Start from `{.arena, .diagnostics}`, and call json_events_finish in every case.
typedef struct {
  Arena *arena;
  Diagnostics *diagnostics;
  VEC(JsonMember) pending; // each open container, followed by its parts so far
  VEC(size_t) open;        // where those containers stand in `pending`
  Text key;
  bool failed;
} JsonEvents;

// Reports a document that is past the limit of size.
bool json_size_allowed(Text document, Diagnostics *diagnostics);

// Texts are copied. Each returns false once an error was reported.
void json_events_key(JsonEvents *events, Text key);
bool json_events_scalar(JsonEvents *events, JsonKind kind, Text text, size_t offset);
void json_events_value(JsonEvents *events, Json value); // one that is complete already
bool json_events_open(JsonEvents *events, JsonKind kind, size_t offset);
bool json_events_close(JsonEvents *events);
bool json_events_fail(JsonEvents *events, const char *code, size_t offset, const char *message);
// The value that was completed last, until the next event.
Json *json_events_latest(JsonEvents *events);
// The root, or NULL after an error.
const Json *json_events_finish(JsonEvents *events);
