// The commands: the library's operations, then the fronts.
#pragma once

#include "front/server/front.h"
#include "support/base/text.h"
#include "support/base/vec.h"

typedef VEC(const lawbook_option *) Options;

extern const Front manual_front;

// The options that describe the session, not the request. Ends with a zeroed one.
extern const lawbook_option session_options[];

const lawbook_operation *command_at(size_t index);            // NULL past the end
const Front *command_front(const lawbook_operation *command); // NULL for an operation

// Its own options, then the session's.
Options command_options(Arena *arena, const lawbook_operation *command);
