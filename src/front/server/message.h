// Requests and replies as JSON, for HTTP and MCP alike.
//
//   {"arguments": ["x*y = x", "x*x = x"], "files": {"NAME": "TEXT"}, "timeout": 5}
//   {"status": "settled", "boundary": "verified", "answers": [{...}]}
#pragma once

#include "front/server/jobs.h"

#include "support/json/json.h"

// The served operation whose name is this, with `separator` for its space. NULL if there is none.
const lawbook_operation *served_operation(Text name, char separator);
Text operation_spelled(Arena *arena, const lawbook_operation *operation, char separator);

// Fills a job with a confined request. Returns how the body has the wrong form, or NULL.
const char *message_read(Arena *arena, const lawbook_operation *operation, const Json *body,
                         Job *job);

// The JSON Schema of that body.
Json message_schema(Arena *arena, const lawbook_operation *operation);

// Whether a request's output is bytes that no reply can hold, such as a bundle or a picture.
bool message_is_binary(const Job *job);

// The weakest boundary among the answers.
const char *message_boundary(const Job *job);

void message_reply(Buffer *out, const Job *job);
void message_refusal(Buffer *out, const char *reason);
