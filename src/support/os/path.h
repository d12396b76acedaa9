// The names of files.
#pragma once

#include "support/base/arena.h"

// The absolute path without links, or NULL if there is no such file.
const char *path_resolve(Arena *arena, const char *path);
// `name` in the folder, or `name` itself if it is absolute.
const char *path_join(Arena *arena, const char *folder, const char *name);
// The folder of an absolute path. NULL for the root, and for NULL.
const char *path_parent(Arena *arena, const char *path);
// Whether one resolved path is the other, or inside it.
bool path_is_below(const char *path, const char *folder);
