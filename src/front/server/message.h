// Requests and replies as JSON, for HTTP and MCP alike.
//
//   {"arguments": ["x*y = x", "x*x = x"], "files": {"NAME": "TEXT"}, "timeout": 5}
//   {"status": "settled", "boundary": "verified", "answers": [{...}]}
#pragma once

#include <lawbook/lawbook.h>

#include "support/json/json.h"

// The served operation whose name is this, with `separator` for its space. NULL if there is none.
const lawbook_operation *served_operation(Text name, char separator);
Text operation_spelled(Arena *arena, const lawbook_operation *operation, char separator);

// A confined request. NULL if the body has the wrong form, and `*fault` says how.
lawbook_request *message_request(Arena *arena, const lawbook_operation *operation, const Json *body,
                                 const char **fault);

// The JSON Schema of that body.
Json message_schema(Arena *arena, const lawbook_operation *operation);

// Whether a request's output is bytes that no reply can hold, such as a bundle or a picture.
bool message_is_binary(Text output);

// The weakest boundary among the answers.
const char *message_boundary(Text output);

// `error` is why the request as a whole failed, or NULL.
void message_reply(Buffer *out, lawbook_status status, Text output, const char *error);

const char *status_name(lawbook_status status);
