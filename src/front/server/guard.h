// Who may talk to the server: the bearer token, and the Host and Origin of a request.
#pragma once

#include "support/base/diagnostic.h"

#define TOKEN_FILE "server.token"

typedef struct {
  Text token;
  VEC(const char *) hosts; // names that may be asked for, beside those of the loopback
} Guard;

// $LAWBOOK_TOKEN, else the token in the folder, which is made if need be. With no folder, a new
// one.
bool guard_load_token(Guard *guard, const char *folder, Diagnostics *diagnostics);

// Each takes a header's value, or NULL.
bool guard_knows_host(const Guard *guard, const char *host);
bool guard_is_same_origin(const char *origin, const char *host);
bool guard_accepts_token(const Guard *guard, const char *authorization);
