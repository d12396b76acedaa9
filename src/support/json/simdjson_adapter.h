// The C face of simdjson. The adapter is C++, so it sees plain types alone.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  SIMDJSON_EVENT_NULL,
  SIMDJSON_EVENT_BOOLEAN,
  SIMDJSON_EVENT_NUMBER,
  SIMDJSON_EVENT_STRING,
  SIMDJSON_EVENT_ARRAY,
  SIMDJSON_EVENT_OBJECT,
  SIMDJSON_EVENT_KEY,
  SIMDJSON_EVENT_CLOSE,
  SIMDJSON_EVENT_ERROR, // the text is the message; SIZE_MAX is an unknown offset
} SimdjsonEvent;

// Takes one event of the walk, and says whether to go on. Literals come as they were written.
bool simdjson_event(void *context, SimdjsonEvent event, const char *text, size_t size,
                    size_t offset);

// Walks one value, in order, through simdjson_event.
void simdjson_walk(const char *text, size_t size, void *context);

#ifdef __cplusplus
}
#endif
