// Reads what Lake and Git leave on disk.
#include "verify/tools/lean/project.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"
#include "support/json/json.h"
#include "support/os/path.h"
#include "support/os/process.h"

enum {
  GIT_SECONDS = 10
};

static const char *const markers[] = {"lean-toolchain", "lakefile.toml", "lakefile.lean"};

Text lean_project_file(Arena *arena, const char *path, const char *ending) {
  const char *resolved = path_resolve(arena, path);
  Diagnostics ignored = {.arena = arena};
  Text bytes;
  return text_ends_with(text_of(resolved), ending) &&
                 file_read(arena, resolved, LIMIT_DOCUMENT_BYTES, &bytes, &ignored)
             ? bytes
             : (Text){};
}

static Text read_in(Arena *arena, const char *folder, const char *name) {
  Text text = lean_project_file(arena, path_join(arena, folder, name), name);
  return text.data && utf8_accept(&text, &(Diagnostics){.arena = arena}) ? text_trim(text)
                                                                         : (Text){};
}

static const Json *read_json_in(Arena *arena, const char *folder, const char *name) {
  const Text text = read_in(arena, folder, name);
  return text.size ? json_read(arena, text, &(Diagnostics){.arena = arena}) : NULL;
}

static bool is_marked(Arena *arena, const char *folder) {
  for (size_t i = 0; i < COUNT_OF(markers); i++)
    if (file_exists(path_join(arena, folder, markers[i])))
      return true;
  return false;
}

const char *lean_project_root(Arena *arena, const char *folder) {
  while (folder && !is_marked(arena, folder))
    folder = path_parent(arena, folder);
  return folder;
}

// The sandbox will show this folder, so a link must not make it anything but a build's.
static const char *built_library(Arena *arena, const char *package) {
  const char *library = path_resolve(arena, path_join(arena, package, ".lake/build/lib/lean"));
  return text_ends_with(text_of(library), "/build/lib/lean") ? library : NULL;
}

static const char *field(const Json *object, const char *key) {
  return json_as_text(json_get(object, key)).data;
}

static void add_package(Arena *arena, LeanProject *project, const char *home, const Json *entry) {
  const char *name = field(entry, "name"), *given = field(entry, "dir");
  if (!name)
    return;
  const char *folder = given ? path_join(arena, project->root, given)
                             : path_join(arena, home, lean_module_path(arena, text_of(name)));
  if (field(entry, "subDir"))
    folder = path_join(arena, folder, field(entry, "subDir"));
  const LeanPackage package = {name, field(entry, "rev"), built_library(arena, folder)};
  if (package.library)
    vec_push(arena, &project->packages, package);
}

LeanProject lean_project_read(Arena *arena, const char *root) {
  LeanProject project = {.root = root,
                         .is_marked = is_marked(arena, root),
                         .toolchain = read_in(arena, root, "lean-toolchain"),
                         .library = built_library(arena, root)};
  const Json *manifest = read_json_in(arena, root, "lake-manifest.json");
  const Json *packages = json_get(manifest, "packages");
  const char *home = field(manifest, "packagesDir");
  for (size_t i = 0; i < json_length(packages); i++)
    add_package(arena, &project, path_join(arena, root, home ? home : ".lake/packages"),
                json_at(packages, i));
  return project;
}

const char *lean_project_revision(Arena *arena, const char *folder) {
  const char *git = program_find(arena, "git");
  if (!git)
    return NULL;
  const Process process = {.arguments =
                               (const char *[]){git, "rev-parse", "--verify", "HEAD", NULL},
                           .folder = folder,
                           .deadline = clock_seconds() + GIT_SECONDS};
  const ProcessResult result = process_run(arena, &process);
  return process_succeeded(&result) ? text_copy(arena, text_trim(result.output)).data : NULL;
}

Paths lean_project_options(Arena *arena, const LeanProject *project, const char *module_path) {
  const char *setup = text_format(arena, ".lake/build/ir/%s.setup.json", module_path).data;
  const Json *options = json_get(read_json_in(arena, project->root, setup), "options");
  Paths words = {};
  for (uint32_t i = 0; json_is(options, JSON_OBJECT) && i < options->count; i++) {
    const JsonMember *option = &options->members[i];
    Buffer word = {.arena = arena};
    // `weak.` lets Lean pass over an option that this module's imports do not define.
    buffer_printf(&word, "-D%s%s=", text_starts_with(option->key, "weak.") ? "" : "weak.",
                  option->key.data);
    if (json_is(&option->value, JSON_STRING))
      buffer_add(&word, option->value.text);
    else
      json_write(&word, &option->value);
    vec_push(arena, &words, buffer_text(&word).data);
  }
  return words;
}

const char *lean_module_path(Arena *arena, Text name) {
  Buffer path = {.arena = arena};
  bool quoted = false;
  for (size_t i = 0; i < name.size; i++) {
    const Text rest = text_from(name, i);
    if (text_starts_with(rest, "«") || text_starts_with(rest, "»")) {
      quoted = text_starts_with(rest, "«");
      i += strlen("«") - 1;
    } else if (rest.data[0] == '.' || rest.data[0] == '/') {
      // A quoted part cannot lead to another folder.
      buffer_add_byte(&path, quoted || !path.size ? '_' : '/');
    } else {
      buffer_add_byte(&path, rest.data[0]);
    }
  }
  return buffer_text(&path).data;
}
