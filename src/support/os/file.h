// Reading, writing and finding files. Each failure is reported as an `io` or `limit` error.
// The path "-" is standard input.
#pragma once

#include "support/base/diagnostic.h"

typedef VEC(const char *) Paths;

// The raw bytes, followed by a NUL. A file of more than `limit` bytes is refused.
bool file_read(Arena *arena, const char *path, size_t limit, Text *bytes, Diagnostics *diagnostics);

typedef struct {
  Text bytes;
  bool is_mapped;
} MappedFile;

// The bytes of a file of any size, until file_unmap. A small file or a pipe is read into the arena.
bool file_map(Arena *arena, const char *path, MappedFile *file, Diagnostics *diagnostics);
void file_unmap(MappedFile *file);

// Replaces the file in one step, or leaves it as it was. An existing file keeps its mode, and a
// link its target; a device or a pipe is simply written to.
bool file_write(const char *path, Text bytes, Diagnostics *diagnostics);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
// Makes the folder and its parents, for this user alone.
bool folder_make(const char *path, Diagnostics *diagnostics);
// Makes the folder, and waits until no other thread or process holds its lock. Negative on failure.
int folder_lock(const char *path, Diagnostics *diagnostics);
// Flushes the folder's names to the disk, and releases it.
void folder_unlock(int lock);
// Appends each file below the folder in bytewise order. Hidden names and links to folders are
// passed over.
bool folder_list(Arena *arena, const char *folder, Paths *paths, Diagnostics *diagnostics);
// Removes the folder and all below it, without following links.
void folder_remove(const char *path);

// A stream of lines, in memory bounded by the longest.
typedef struct LineReader LineReader;

LineReader *lines_open(const char *path, Diagnostics *diagnostics); // NULL on failure
LineReader *lines_of_text(Text text);                               // borrows the text
// The next line without its ending, valid until the next call. False at the end, or after an
// error: a failed read, or a line past the limit of one document.
bool lines_next(LineReader *reader, Text *line, Diagnostics *diagnostics);
void lines_close(LineReader *reader);
