// The table of worlds.
#include "engine/world/world.h"

#include <strings.h>

#define ROW(world) extern const World world;
#include "worlds.inc"
#undef ROW

const World *const worlds[] = {
#define ROW(world) &(world),
#include "worlds.inc" // NOLINT(readability-duplicate-include)
#undef ROW
    NULL,
};

Answer *subject_answer(Subject *subject, Text id) {
  vec_push(subject->arena, &subject->answers, answer_new(subject->arena, id));
  return &vec_last(&subject->answers);
}

bool world_takes_extension(const World *world, const char *path) {
  const char *dot = strrchr(path, '.');
  Text rest = text_of(world->extensions), extension;
  while (dot && text_split(&rest, ' ', &extension))
    if (strlen(dot) == extension.size && strncasecmp(dot, extension.data, extension.size) == 0)
      return true;
  return false;
}

void subject_fail(Subject *subject, Diagnostics *diagnostics, Text text) {
  diagnostics_locate(diagnostics, subject->path, text, 1);
  Answer *answer = subject_answer(subject, text_of(subject->path));
  answer->verdict = VERDICT_ERROR;
  answer->diagnostics = *diagnostics;
}
