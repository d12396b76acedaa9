// HTTP, through libmicrohttpd. No thread ever waits for a client or for a job.
#pragma once

#include "front/server/service.h"

typedef struct Http Http;

// `*port` may be 0, and becomes the one that was taken. NULL on an error.
Http *http_start(Service *service, const char *address, int *port, Diagnostics *diagnostics);

// Call it once the service's jobs have finished.
void http_stop(Http *http);
