// JSON text into the value tree, through simdjson.
#include "support/json/events.h"
#include "support/json/simdjson_adapter.h"

bool simdjson_event(void *context, SimdjsonEvent event, const char *text, size_t size,
                    size_t offset) {
  JsonEvents *events = context;
  switch (event) {
  case SIMDJSON_EVENT_ARRAY:
  case SIMDJSON_EVENT_OBJECT:
    return json_events_open(events, (JsonKind)event, offset);
  case SIMDJSON_EVENT_KEY:
    json_events_key(events, (Text){text, size});
    return true;
  case SIMDJSON_EVENT_CLOSE:
    return json_events_close(events);
  case SIMDJSON_EVENT_ERROR:
    return json_events_fail(events, "syntax", offset,
                            text_format(events->arena, "invalid JSON: %.*s", (int)size, text).data);
  default:
    return json_events_scalar(events, (JsonKind)event, (Text){text, size}, offset);
  }
}

const Json *json_read(Arena *arena, Text text, Diagnostics *diagnostics) {
  return json_size_allowed(text, diagnostics) ? json_read_unbounded(arena, text, diagnostics)
                                              : NULL;
}

const Json *json_read_unbounded(Arena *arena, Text text, Diagnostics *diagnostics) {
  static_assert(SIMDJSON_EVENT_OBJECT == (int)JSON_OBJECT, "events start with the kinds");
  JsonEvents events = {.arena = arena, .diagnostics = diagnostics};
  simdjson_walk(text.data, text.size, &events);
  return json_events_finish(&events);
}
