// Paths, on POSIX.
#include "support/os/path.h"

#include "support/base/text.h"

#include <stdlib.h>

const char *path_resolve(Arena *arena, const char *path) {
  char resolved[PATH_MAX];
  return path && realpath(path, resolved) ? text_copy(arena, text_of(resolved)).data : NULL;
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
  const char *slash = text_ends_with(text_of(folder), "/") ? "" : "/";
  return name[0] == '/' ? name : text_format(arena, "%s%s%s", folder, slash, name).data;
}

const char *path_parent(Arena *arena, const char *path) {
  const char *slash = path ? strrchr(path, '/') : NULL;
  if (!slash || strcmp(path, "/") == 0)
    return NULL;
  return text_copy(arena, (Text){path, MAX((size_t)(slash - path), 1)}).data;
}

bool path_is_below(const char *path, const char *folder) {
  const size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
  return strncmp(path, folder, size) == 0 && (path[size] == '/' || !path[size]);
}
