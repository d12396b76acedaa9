// The fixed part is a resource. Each served operation adds a path.
#include "front/server/openapi.h"

#include "front/server/message.h"
#include "support/base/resource.h"

static Json within(Arena *arena, const char *key, Json value) {
  Json object = json_object();
  json_set(arena, &object, key, value);
  return object;
}

static Json path_item(Arena *arena, const lawbook_operation *operation, const Json *model) {
  Json post = json_object();
  json_set(arena, &post, "operationId", json_text(operation_spelled(arena, operation, '_')));
  json_set(arena, &post, "summary", json_string(operation->summary));
  if (operation->description)
    json_set(arena, &post, "description", json_string(operation->description));
  const Json content =
      within(arena, "application/json", within(arena, "schema", message_schema(arena, operation)));
  json_set(arena, &post, "requestBody", within(arena, "content", content));
  for (size_t i = 0; i < model->count; i++)
    json_add(arena, &post, model->members[i].key, model->members[i].value);
  return within(arena, "post", post);
}

void openapi_write(Buffer *out) {
  Arena arena = {};
  const Json *parts =
      json_read(&arena, resource_named("openapi.json"), &(Diagnostics){.arena = &arena});
  Json document = *json_get(parts, "document");
  Json paths = *json_get(&document, "paths"), info = *json_get(&document, "info");
  const lawbook_operation *operation;
  for (size_t i = 0; (operation = lawbook_operation_at(i)); i++)
    if (operation->served)
      json_add(&arena, &paths,
               text_format(&arena, "/v1/%s", operation_spelled(&arena, operation, '/').data),
               path_item(&arena, operation, json_get(parts, "every operation")));
  json_set(&arena, &info, "version", json_string(lawbook_version()));
  json_set(&arena, &document, "info", info);
  json_set(&arena, &document, "paths", paths);
  json_write(out, &document);
  arena_free(&arena);
}
