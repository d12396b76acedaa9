// What a folder or a Lake project seems to declare. No Lean is run, so all of it is advisory.
#pragma once

#include "engine/world/call.h"
#include "verify/tools/lean/outline.h"

typedef struct {
  const char *path, *folder;
  const char *name;
  LeanNames imports;
  LeanHeadings headings;
} CorpusModule;

typedef struct {
  VEC(CorpusModule) modules;
  const char *revision; // of the first folder, or NULL
} Corpus;

// The Lean files among, and below, the call's arguments. False after failing the call.
bool corpus_read(Call *call, Corpus *corpus);
// The manifest that --allowlist takes: each theorem, with its file.
Json corpus_manifest(Arena *arena, const Corpus *corpus);
// Modules with their imports, and declarations with those that they mention.
Json corpus_graph(Arena *arena, const Corpus *corpus);
void corpus_write_dot(Buffer *out, const Json *graph);
