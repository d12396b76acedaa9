// dlopen.
#include "support/os/library.h"

#include <dlfcn.h>

bool library_load(const char *file, const char *package, const char *names, void *functions,
                  Diagnostics *diagnostics) {
  void *library = dlopen(file, RTLD_NOW), *found = library;
  Text rest = text_of(names), name;
  for (char *next = functions; found && text_split(&rest, ' ', &name); next += sizeof found) {
    found = dlsym(library, text_copy(diagnostics->arena, name).data);
    memcpy(next, &found, sizeof found);
  }
  if (!found)
    diagnose_error(diagnostics, "library", NO_SPAN, "%s; install %s", dlerror(), package);
  return found;
}
