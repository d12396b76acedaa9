// Builds bubblewrap's command line.
#include "support/os/sandbox.h"

#include "support/os/path.h"

#include <errno.h>

static const char *const isolation[] = {
    "--unshare-all", "--cap-drop", "ALL",  "--die-with-parent", "--new-session", "--proc",
    "/proc",         "--dev",      "/dev",
};

// What a dynamically linked program needs.
static const char *const system_paths[] = {
    "/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/localtime", "/nix/store",
};

// Root may write kernel settings under /proc without any capability.
static const char *const sealed_paths[] = {"/proc", "/dev", "/"};

static void add_mount(Arena *arena, Paths *words, const char *option, const char *from,
                      const char *to) {
  vec_push(arena, words, option);
  if (from)
    vec_push(arena, words, from);
  vec_push(arena, words, to);
}

static void add_view(Arena *arena, Paths *words, const Sandbox *sandbox) {
  for (size_t i = 0; i < COUNT_OF(system_paths); i++)
    add_mount(arena, words, "--ro-bind-try", system_paths[i], system_paths[i]);
  VEC_EACH (path, sandbox->readable)
    add_mount(arena, words, "--ro-bind", *path, *path);
  VEC_EACH (path, sandbox->hidden) {
    if (file_is_folder(*path)) {
      add_mount(arena, words, "--tmpfs", NULL, *path);
      add_mount(arena, words, "--remount-ro", NULL, *path);
    } else {
      add_mount(arena, words, "--ro-bind", "/dev/null", *path);
    }
  }
  if (sandbox->writable)
    add_mount(arena, words, "--bind", sandbox->writable, sandbox->writable);
  for (size_t i = 0; i < COUNT_OF(sealed_paths); i++)
    add_mount(arena, words, "--remount-ro", NULL, sealed_paths[i]);
}

// Of the hidden paths, those that would otherwise be seen.
static Paths exposed(Arena *arena, const Sandbox *sandbox) {
  Paths paths = {};
  VEC_EACH (hidden, sandbox->hidden) {
    const char *path = path_resolve(arena, *hidden);
    bool seen = false;
    for (size_t i = 0; path && i < COUNT_OF(system_paths); i++)
      seen |= path_is_below(path, system_paths[i]);
    VEC_EACH (folder, sandbox->readable)
      seen |= path && path_is_below(path, *folder);
    VEC_EACH (earlier, paths)
      seen &= !(path && path_is_below(path, *earlier));
    if (seen)
      vec_push(arena, &paths, path);
  }
  return paths;
}

ProcessResult sandbox_run(Arena *arena, const Sandbox *sandbox, const Process *process) {
  const char *bubblewrap = program_find(arena, "bwrap");
  if (!bubblewrap)
    return (ProcessResult){PROCESS_NOT_STARTED, ENOENT, TEXT(""), TEXT("")};
  Paths words = {};
  vec_push(arena, &words, bubblewrap);
  for (size_t i = 0; i < COUNT_OF(isolation); i++)
    vec_push(arena, &words, isolation[i]);
  add_view(arena, &words,
           &(Sandbox){sandbox->readable, sandbox->writable, exposed(arena, sandbox)});
  add_mount(arena, &words, "--chdir", NULL, process->folder ? process->folder : "/");
  vec_push(arena, &words, "--");
  for (const char *const *argument = process->arguments; *argument; argument++)
    vec_push(arena, &words, *argument);
  vec_push(arena, &words, NULL);
  Process wrapped = *process;
  wrapped.arguments = words.items;
  return process_run(arena, &wrapped);
}

bool sandbox_available(Diagnostics *diagnostics) {
  const Process trial = {.arguments = (const char *[]){"/usr/bin/env", NULL}};
  const ProcessResult result = sandbox_run(diagnostics->arena, &(Sandbox){}, &trial);
  if (process_succeeded(&result))
    return true;
  if (result.end == PROCESS_NOT_STARTED)
    diagnose_error(diagnostics, "no-sandbox", NO_SPAN,
                   "the sandbox needs bubblewrap: install it (apt install bubblewrap)");
  else
    diagnose_error(diagnostics, "no-sandbox", NO_SPAN,
                   "no sandbox can start (%.*s): let bwrap make user namespaces; on Ubuntu 24.04 "
                   "that takes an AppArmor profile for /usr/bin/bwrap with the rule `userns,`",
                   TEXT_ARGS(text_trim(result.errors)));
  return false;
}

const char *scratch_folder_make(Arena *arena, Diagnostics *diagnostics) {
  const char *parent = getenv("TMPDIR");
  parent = parent && *parent ? parent : "/tmp";
  char *pattern = (char *)text_format(arena, "%s/lawbook-XXXXXX", parent).data;
  if (mkdtemp(pattern))
    return path_resolve(arena, pattern);
  diagnose_error(diagnostics, "io", NO_SPAN, "cannot make a folder in %s: %m", parent);
  return NULL;
}
