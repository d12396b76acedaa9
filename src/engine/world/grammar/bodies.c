// Finds subjects, and cuts files of lines into portions.
#include "engine/world/grammar/bodies.h"

#include "engine/world/world.h"
#include "support/os/path.h"

enum {
  PORTION_LINES = 1024
};

static const struct {
  const char *name;
  World files;
  BodyFormat format;
  bool has_lines;
} readings[] = {
    {"json", {.extensions = ".json"}, BODY_JSON, false},
    {"jsonl", {.extensions = ".jsonl .ndjson"}, BODY_JSON, true},
    {"yaml", {.extensions = ".yaml .yml"}, BODY_YAML, false},
    {"cbor", {.extensions = ".cbor"}, BODY_CBOR, false},
    {"text", {.extensions = ""}, BODY_TEXT, false},
    {"lines", {.extensions = ""}, BODY_TEXT, true},
    {"bytes", {.extensions = ""}, BODY_BYTES, false},
};

// The place of the file's reading in the table, or its size.
static size_t reading_of(const Bodies *bodies, const char *path) {
  const char *named = call_text(bodies->call, "as");
  if (!named && grammar_kind_is_textual(bodies->grammar->kind))
    named = world_takes_extension(&readings[1].files, path) ? "lines" : "text";
  size_t i = 0;
  while (i < COUNT_OF(readings) && !(named ? strcmp(named, readings[i].name) == 0
                                           : world_takes_extension(&readings[i].files, path)))
    i++;
  return i;
}

static bool is_grammar_file(Call *call, const char *path) {
  const char *own = path_resolve(&call->arena, call_text_at(call, "grammar", 0));
  return own && text_is(text_of(path_resolve(&call->arena, path)), own);
}

Bodies bodies_open(Call *call, const CallGrammar *grammar) {
  Bodies bodies = {call, .grammar = grammar};
  VEC_EACH (argument, call->arguments) {
    Paths found = {};
    Diagnostics diagnostics = {.arena = &call->arena};
    if (call->confined || !file_is_folder(*argument))
      vec_push(&call->arena, &bodies.paths, *argument);
    else if (!folder_list(&call->arena, *argument, &found, &diagnostics))
      call_fail_with(call, &diagnostics);
    VEC_EACH (path, found)
      if (reading_of(&bodies, *path) < COUNT_OF(readings) &&
          (strcmp(basename(*path), basename(call_text_at(call, "grammar", 0))) != 0 ||
           !is_grammar_file(call, *path)))
        vec_push(&call->arena, &bodies.paths, *path);
  }
  return bodies;
}

static void take_lines(Bodies *bodies, Arena *arena, Portion *portion) {
  Buffer lines = {.arena = arena};
  buffer_reserve(&lines, PORTION_BYTES + PORTION_BYTES / 8);
  portion->first_line = bodies->line + 1;
  Text line;
  while (lines.size < PORTION_BYTES && bodies->line < portion->first_line + PORTION_LINES &&
         !(portion->is_last = !lines_next(bodies->reader, &line, &portion->faults))) {
    buffer_add(&lines, line);
    buffer_add_byte(&lines, '\n');
    bodies->line++;
  }
  portion->lines = buffer_text(&lines);
}

bool bodies_next(Bodies *bodies, Arena *arena, Portion *portion) {
  const bool has_next =
      bodies->taken < bodies->paths.count && !atomic_load(&bodies->call->cancelled);
  if (has_next) {
    const char *path = bodies->paths.items[bodies->taken];
    const size_t reading = reading_of(bodies, path) % COUNT_OF(readings);
    *portion = (Portion){path,
                         readings[reading].format,
                         readings[reading].has_lines,
                         text_ends_with(text_of(path), ".proof") && !call_has(bodies->call, "as"),
                         .is_last = true,
                         .faults = {.arena = arena}};
    if (portion->has_lines &&
        (bodies->reader || (bodies->reader = call_lines(bodies->call, path, &portion->faults))))
      take_lines(bodies, arena, portion);
    bodies->taken += portion->is_last;
  }
  if (bodies->reader && (!has_next || portion->is_last)) {
    lines_close(bodies->reader);
    bodies->reader = NULL;
    bodies->line = 0;
  }
  return has_next;
}
