// The .proof files that a call reads and writes. A failure fails the call.
#pragma once

#include "engine/world/call.h"
#include "verify/witness/bundle.h"

// The bytes of a file of any size, until file_unmap.
bool call_map(const Call *call, Arena *arena, const char *name, MappedFile *file,
              Diagnostics *diagnostics);

typedef struct BundleFile BundleFile;
// The path "-" is the call's output. NULL on a failure.
BundleFile *bundle_file_open(Call *call, const char *path);
// A witness or refusal must have its seal. Many threads may add at once.
void bundle_file_add(BundleFile *file, const Dossier *dossier);
// Replaces the file, unless it is not to be kept.
void bundle_file_close(BundleFile *file, bool keep);
