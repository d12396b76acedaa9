// Diagnostics as a SARIF 2.1.0 log.
#include "engine/report/sarif.h"

#include "support/json/json.h"

#include <ctype.h>

static Json object_of(Arena *arena, const char *key, Json value) {
  Json object = json_object();
  json_set(arena, &object, key, value);
  return object;
}

static Text uri_of(Arena *arena, const char *path) {
  Buffer uri = {.arena = arena};
  buffer_add_string(&uri, path[0] == '/' ? "file://" : "");
  for (path += text_starts_with(text_of(path), "./") ? 2 : 0; *path; path++) {
    const unsigned char byte = (unsigned char)*path;
    if ((byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte))
      buffer_add_byte(&uri, *path);
    else
      buffer_printf(&uri, "%%%02X", byte);
  }
  return buffer_text(&uri);
}

static Json location_of(Arena *arena, const Diagnostic *diagnostic) {
  Json place = object_of(arena, "artifactLocation",
                         object_of(arena, "uri", json_text(uri_of(arena, diagnostic->file))));
  Json region = object_of(arena, "startLine", json_integer(arena, (int64_t)diagnostic->line));
  if (diagnostic->column)
    json_set(arena, &region, "startColumn", json_integer(arena, (int64_t)diagnostic->column));
  if (diagnostic->line)
    json_set(arena, &place, "region", region);
  return object_of(arena, "physicalLocation", place);
}

static size_t rule_index(Sarif *log, const char *code) {
  size_t index = 0;
  while (index < log->rules.count && strcmp(log->rules.items[index], code) != 0)
    index++;
  if (index == log->rules.count)
    vec_push(NULL, &log->rules, code);
  return index;
}

void sarif_add(Sarif *log, const Diagnostic *diagnostic) {
  Arena arena = {};
  const Text message = diagnostic->hint
                           ? text_format(&arena, "%s; %s", diagnostic->message, diagnostic->hint)
                           : text_of(diagnostic->message);
  Json result = object_of(&arena, "ruleId", json_string(diagnostic->code));
  json_set(&arena, &result, "ruleIndex",
           json_integer(&arena, (int64_t)rule_index(log, diagnostic->code)));
  json_set(&arena, &result, "level", json_string(severity_name(diagnostic->severity)));
  json_set(&arena, &result, "message", object_of(&arena, "text", json_text(message)));
  Json locations = json_array();
  if (diagnostic->file && *diagnostic->file)
    json_push(&arena, &locations, location_of(&arena, diagnostic));
  json_set(&arena, &result, "locations", locations);
  if (log->results.size)
    buffer_add_byte(&log->results, ',');
  json_write(&log->results, &result);
  arena_free(&arena);
}

void sarif_finish(Sarif *log, Buffer *out) {
  buffer_add_string(out, "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
                         "\"version\":\"2.1.0\",\"runs\":[{\"tool\":{\"driver\":{"
                         "\"name\":\"lawbook\",\"version\":\"" LAWBOOK_VERSION "\",\"rules\":[");
  for (size_t i = 0; i < log->rules.count; i++) {
    buffer_add_string(out, i ? ",{\"id\":" : "{\"id\":");
    json_write_string(out, text_of(log->rules.items[i]));
    buffer_add_byte(out, '}');
  }
  buffer_add_string(out, "]}},\"columnKind\":\"unicodeCodePoints\",\"results\":[");
  buffer_add(out, buffer_text(&log->results));
  buffer_add_string(out, "]}]}\n");
  buffer_free(&log->results);
  vec_free(&log->rules);
}
