// Finds Lean, and builds the auditor.
#include "verify/tools/lean/toolchain.h"

#include "support/base/resource.h"
#include "support/os/file.h"
#include "support/os/path.h"
#include "support/os/process.h"

#include <inttypes.h>
#include <sys/stat.h>

enum {
  ANSWER_SECONDS = 30,
  BUILD_SECONDS = 300
};

// The folder that a variable names, else this one in the user's home.
static const char *user_folder(Arena *arena, const char *variable, const char *in_home) {
  const char *given = getenv(variable), *home = getenv("HOME");
  return given && *given == '/' ? given : path_join(arena, home ? home : "/nonexistent", in_home);
}

static Text ask(Arena *arena, const char *lean, const char *option) {
  const Process process = {.arguments = (const char *[]){lean, option, NULL},
                           .environment = process_user_environment(arena),
                           .folder = "/",
                           .deadline = clock_seconds() + ANSWER_SECONDS};
  const ProcessResult result = process_run(arena, &process);
  return text_copy(arena, process_succeeded(&result) ? text_trim(result.output) : (Text){});
}

static const LeanToolchain *toolchain_at(Arena *arena, const char *folder) {
  const char *prefix = path_resolve(arena, folder);
  if (!prefix || !file_exists(path_join(arena, prefix, "lib/lean/Init.olean")))
    return NULL;
  const LeanToolchain toolchain = {prefix, path_join(arena, prefix, "lib/lean"),
                                   ask(arena, path_join(arena, prefix, "bin/lean"), "--version")};
  return toolchain.version.size ? arena_copy(arena, &toolchain, sizeof toolchain) : NULL;
}

static const LeanToolchain *usual_toolchain(Arena *arena) {
  const char *lean = program_find(arena, "lean");
  const LeanToolchain *found = NULL;
  if (lean)
    found = toolchain_at(arena, path_parent(arena, path_parent(arena, path_resolve(arena, lean))));
  if (lean && !found) // elan's proxy stands outside any toolchain
    found = toolchain_at(arena, ask(arena, lean, "--print-prefix").data);
  if (found)
    return found;
  const char *data = user_folder(arena, "XDG_DATA_HOME", ".local/share");
  return toolchain_at(arena, path_join(arena, data, "lawbook-tools/lean"));
}

// Whether a name such as leanprover/lean4:v4.9.0 can mean this toolchain.
static bool answers_to(Arena *arena, const LeanToolchain *toolchain, Text name) {
  const size_t colon = text_find(name, ":");
  Text release = colon < name.size ? text_from(name, colon + 1) : name;
  release = text_from(release, text_starts_with(release, "v"));
  return !name.size || text_is(release, "stable") ||
         text_contains(toolchain->version,
                       text_format(arena, "version %.*s,", TEXT_ARGS(release)).data);
}

// elan keeps leanprover/lean4:v4.9.0 in leanprover--lean4---v4.9.0.
static const LeanToolchain *elan_toolchain(Arena *arena, Text name) {
  Buffer folder = {.arena = arena};
  buffer_printf(&folder, "%s/toolchains/", user_folder(arena, "ELAN_HOME", ".elan"));
  for (size_t i = 0; i < name.size; i++)
    if (name.data[i] == '/' || name.data[i] == ':')
      buffer_add_string(&folder, name.data[i] == '/' ? "--" : "---");
    else
      buffer_add_byte(&folder, name.data[i]);
  return toolchain_at(arena, buffer_text(&folder).data);
}

const LeanToolchain *lean_toolchain_find(Arena *arena, Text wanted, Diagnostics *diagnostics) {
  const LeanToolchain *found = wanted.size ? elan_toolchain(arena, wanted) : NULL;
  if (found || ((found = usual_toolchain(arena)) && answers_to(arena, found, wanted)))
    return found;
  if (wanted.size)
    diagnose_error(diagnostics, "lean-missing-toolchain", NO_SPAN,
                   "the project's toolchain is not installed: run `elan toolchain install %.*s`",
                   TEXT_ARGS(wanted));
  else
    diagnose_error(diagnostics, "lean-missing-toolchain", NO_SPAN,
                   "Lean is not installed: put `lean` on PATH, from elan or conda-forge's lean4");
  return NULL;
}

static bool run_step(Arena *arena, const LeanToolchain *toolchain, const char *folder,
                     const char *const *arguments, Diagnostics *diagnostics) {
  const char *path = text_format(arena, "PATH=%s/bin:/usr/bin:/bin", toolchain->prefix).data;
  const Process process = {.arguments = arguments,
                           .environment = (const char *[]){path, NULL},
                           .folder = folder,
                           .deadline = clock_seconds() + BUILD_SECONDS};
  const ProcessResult result = process_run(arena, &process);
  Text complaint = result.output.size ? result.output : result.errors;
  if (!process_succeeded(&result))
    diagnose_error(diagnostics, "lean-auditor", NO_SPAN,
                   "cannot build the auditor with %s: %s %s: %.*s", toolchain->version.data,
                   arguments[0], process_describe_end(arena, &result),
                   (int)text_find(complaint, "\n"), complaint.data);
  return process_succeeded(&result);
}

static bool build_auditor(Arena *arena, const LeanToolchain *toolchain, const char *folder,
                          Diagnostics *diagnostics) {
  const char *const translate[] = {path_join(arena, toolchain->prefix, "bin/lean"), "-c", "Audit.c",
                                   "Audit.lean", NULL};
  const char *const link[] = {path_join(arena, toolchain->prefix, "bin/leanc"),
                              "-O1",
                              "-DNDEBUG",
                              "-o",
                              "audit",
                              "Audit.c",
                              path_join(arena, toolchain->library, "libleanshared.so"),
                              text_format(arena, "-Wl,-rpath,%s", toolchain->library).data,
                              NULL};
  return file_write(path_join(arena, folder, "Audit.lean"), resource_named("Audit.lean"),
                    diagnostics) &&
         run_step(arena, toolchain, folder, translate, diagnostics) &&
         run_step(arena, toolchain, folder, link, diagnostics);
}

const char *lean_auditor_provide(Arena *arena, const LeanToolchain *toolchain, const char *scratch,
                                 Diagnostics *diagnostics) {
  const Text recipe = text_format(arena, "%s %s %s", toolchain->prefix, toolchain->version.data,
                                  resource_named("Audit.lean").data);
  const char *name = text_format(arena, "lean-auditor-%016" PRIx64, text_hash(recipe)).data;
  const char *cache = path_join(arena, user_folder(arena, "XDG_CACHE_HOME", ".cache"), "lawbook");
  const char *kept = path_join(arena, cache, name);
  if (program_find(arena, kept))
    return kept;
  const char *folder = path_join(arena, scratch, name), *built = path_join(arena, folder, "audit");
  if (file_exists(built))
    return built;
  if (!folder_make(folder, diagnostics) || !build_auditor(arena, toolchain, folder, diagnostics))
    return NULL;
  Diagnostics ignored = {.arena = arena};
  Text program;
  if (folder_make(cache, &ignored) && file_read(arena, built, SIZE_MAX, &program, &ignored) &&
      file_write(kept, program, &ignored))
    chmod(kept, S_IRWXU);
  return built;
}
