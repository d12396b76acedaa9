// Bundles as files.
#include "engine/world/bundle_file.h"

#include "engine/world/session.h"
#include "support/os/draft.h"

struct BundleFile {
  Call *call;
  Draft *draft; // NULL for the call's output
  BundleWriter *writer;
};

bool call_map(const Call *call, Arena *arena, const char *name, MappedFile *file,
              Diagnostics *diagnostics) {
  *file = (MappedFile){};
  return call->confined || map_find(&call->files, text_of(name))
             ? call_read(call, arena, name, &file->bytes, diagnostics)
             : file_map(arena, name, file, diagnostics);
}

static void take_volume(void *context, Text bytes) {
  const BundleFile *file = context;
  if (file->draft)
    draft_add(file->draft, bytes);
  else
    call_print(file->call, bytes);
}

BundleFile *bundle_file_open(Call *call, const char *path) {
  Diagnostics diagnostics = {.arena = &call->arena};
  BundleFile *file = NEW(&call->arena, BundleFile);
  file->call = call;
  const SigningKey *key = keyring_key(session_keyring(call->session), &diagnostics);
  if (key && strcmp(path, "-") != 0)
    file->draft = draft_open(path, DRAFT_SHARED, &diagnostics);
  if (diagnostics_error(&diagnostics)) {
    call_fail_with(call, &diagnostics);
    return NULL;
  }
  file->writer = bundle_writer_new(key, take_volume, file);
  return file;
}

void bundle_file_add(BundleFile *file, const Dossier *dossier) {
  bundle_add(file->writer, dossier);
}

void bundle_file_close(BundleFile *file, bool keep) {
  Diagnostics diagnostics = {.arena = &file->call->arena};
  bundle_finish(file->writer);
  if (file->draft && !keep)
    draft_abandon(file->draft);
  else if (file->draft && !draft_commit(file->draft, &diagnostics))
    call_fail_with(file->call, &diagnostics);
}
