// The bodies of a call's arguments, in portions that can be checked side by side: a whole file,
// the records of a bundle, or some lines of a long file.
#pragma once

#include "engine/world/grammar/brief.h"

enum {
  PORTION_BYTES = 1 << 17
}; // of lines, unless one is longer

typedef struct {
  const char *path;
  BodyFormat format;
  bool has_lines, has_records;
  Text lines; // each ends with a newline
  size_t first_line;
  bool is_last;       // of its file
  Diagnostics faults; // of reading
} Portion;

typedef struct {
  Call *call;
  const CallGrammar *grammar;
  Paths paths;
  size_t taken;
  LineReader *reader; // of the file at hand
  size_t line;
} Bodies;

Bodies bodies_open(Call *call, const CallGrammar *grammar);
// False at the end.
bool bodies_next(Bodies *bodies, Arena *arena, Portion *portion);
