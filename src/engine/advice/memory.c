// Records as JSON. An event is [route, round, budget, ticks, outcome], then an agent's settings.
#include "engine/advice/memory.h"

#include "language/algebra/codec.h"

enum {
  MOST_EVENTS = 400,
  EVENT_FIELDS = 5,
};

static Text place_of(Arena *arena, const Claim *claim) {
  const uint16_t place = (uint16_t)claim_key(claim, 0).low;
  return text_copy(arena, KEY_OF(place));
}

static Json event_to_json(Arena *arena, const Event *event) {
  const Route *route = event->turn.route;
  const int64_t numbers[] = {event->turn.round, (int64_t)event->turn.ticks, (int64_t)event->ticks,
                             event->outcome};
  Json json = json_array();
  json_push(arena, &json, json_string(route->name));
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    json_push(arena, &json, json_integer(arena, numbers[i]));
  for (size_t i = 0; strstr(route->name, AGENT_MARK) && i < ROUTE_SETTINGS; i++)
    json_push(arena, &json, json_integer(arena, route->settings[i]));
  return json;
}

Ticket memory_keep(Book *book, Arena *scratch, const EpisodeRecord *record) {
  Json json = json_object(), events = json_array(), hints = json_array();
  for (size_t i = record->events.count - MIN(record->events.count, MOST_EVENTS);
       i < record->events.count; i++)
    json_push(scratch, &events, event_to_json(scratch, &record->events.items[i]));
  for (size_t i = 0; i < record->task.hint_count; i++)
    json_push(scratch, &hints, law_to_json(scratch, &record->task.hints[i]));
  Buffer models = {.arena = scratch}, out = {.arena = scratch};
  base64_write(&models, (Text){(const char *)record->models.items,
                               record->models.count * sizeof(ModelName)});
  json_set(scratch, &json, "version", json_string(LAWBOOK_VERSION));
  json_set(scratch, &json, "claim", claim_to_json(scratch, &record->task.claim));
  json_set(scratch, &json, "seed", json_integer(scratch, (int64_t)record->task.seed));
  json_set(scratch, &json, "finite", json_boolean(record->finite));
  json_set(scratch, &json, "hints", hints);
  json_set(scratch, &json, "models", json_text(buffer_text(&models)));
  json_set(scratch, &json, "events", events);
  json_set(scratch, &json, "certificate", json_text(record->certificate));
  json_write(&out, &json);
  return shelf_put(book, EPISODE_SHELF, place_of(scratch, &record->task.claim), buffer_text(&out));
}

static const Route *route_of(Arena *arena, const RouteFamily *const *families, const Json *event) {
  const Text name = json_as_text(json_at(event, 0));
  const RouteFamily *family;
  const Route *origin =
      route_named(families, text_slice(name, 0, text_find(name, AGENT_MARK)), &family);
  if (!origin || text_is(name, origin->name))
    return origin;
  int32_t settings[ROUTE_SETTINGS];
  for (size_t i = 0; i < ROUTE_SETTINGS; i++) {
    int64_t setting = 0;
    json_as_integer(json_at(event, EVENT_FIELDS + i), &setting);
    settings[i] = (int32_t)setting;
  }
  Route *route = route_tuned(arena, family, origin, settings);
  route->name = name.data;
  return route;
}

static bool event_read(Arena *arena, const RouteFamily *const *families, const Json *json,
                       Event *event) {
  int64_t numbers[EVENT_FIELDS];
  for (size_t i = 1; i < EVENT_FIELDS; i++)
    if (!json_as_integer(json_at(json, i), &numbers[i]) || numbers[i] < 0)
      return false;
  *event = (Event){{route_of(arena, families, json), .round = (int)MIN(numbers[1], LAST_ROUND),
                    (uint64_t)numbers[2]},
                   (uint64_t)numbers[3],
                   (TrialOutcome)MIN(numbers[4], TRIAL_REFUSED)};
  return event->turn.route && event->turn.ticks;
}

bool memory_read(Arena *arena, const RouteFamily *const *families, Text stored,
                 EpisodeRecord *record) {
  const Json *json = stored.size ? json_read(arena, stored, &(Diagnostics){.arena = arena}) : NULL;
  const Json *events = json_get(json, "events"), *hints = json_get(json, "hints");
  *record = (EpisodeRecord){.finite = json_is_true(json_get(json, "finite")),
                            .certificate = json_as_text(json_get(json, "certificate")),
                            .is_current =
                                text_is(json_as_text(json_get(json, "version")), LAWBOOK_VERSION)};
  int64_t seed;
  Text models;
  if (!claim_from_json(arena, json_get(json, "claim"), &record->task.claim) ||
      record->task.claim.goal_count != 1 || !json_as_integer(json_get(json, "seed"), &seed) ||
      !base64_read(arena, json_as_text(json_get(json, "models")), &models))
    return false;
  record->task.seed = (uint64_t)seed;
  record->models = (ModelNames){(ModelName *)models.data, .count = models.size / sizeof(ModelName)};
  Law *laws = NEW_ARRAY(arena, Law, json_length(hints));
  for (size_t i = 0; i < json_length(hints); i++)
    record->task.hint_count += law_from_json(arena, record->task.claim.signature, json_at(hints, i),
                                             &laws[record->task.hint_count]);
  record->task.hints = laws;
  Event event;
  for (size_t i = 0; i < json_length(events); i++)
    if (event_read(arena, families, json_at(events, i), &event))
      vec_push(arena, &record->events, event);
  return true;
}

bool memory_recall(Book *book, Arena *arena, const RouteFamily *const *families, const Claim *claim,
                   EpisodeRecord *record) {
  Text stored;
  shelf_get(book, arena, EPISODE_SHELF, place_of(arena, claim), &stored,
            &(Diagnostics){.arena = arena});
  return memory_read(arena, families, stored, record) &&
         claim_variant(arena, claim, &record->task.claim);
}
