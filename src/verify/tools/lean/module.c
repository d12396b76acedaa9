// Resolves imports: to the toolchain, else to a package, else to a source of the project.
#include "verify/tools/lean/module.h"

#include "support/base/limits.h"
#include "support/base/utf8.h"
#include "support/os/path.h"
#include "verify/tools/lean/outline.h"

#include <sys/stat.h>

// What the modules below one root share.
typedef struct {
  LeanProject project;
  const LeanToolchain *toolchain;
  const Diagnostic *obstacle;
} Site;

static void obstruct(Arena *arena, LeanModule *module, const char *format, ...) PRINTF_LIKE(3, 4);

static void obstruct(Arena *arena, LeanModule *module, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!module->obstacle)
    module->obstacle = diagnose_va(&(Diagnostics){.arena = arena}, SEVERITY_ERROR,
                                   "lean-missing-import", NO_SPAN, format, arguments);
  va_end(arguments);
}

// `root` is NULL for a source without a path.
static const Site *site_at(LeanLoader *loader, const char *root) {
  Arena *arena = loader->arena;
  MapValue *known = map_insert(arena, &loader->sites, text_of(root ? root : "-"), NULL);
  if (!known->constant) {
    Site *site = NEW(arena, Site);
    Diagnostics diagnostics = {.arena = arena};
    if (root)
      site->project = lean_project_read(arena, root);
    site->toolchain = lean_toolchain_find(arena, site->project.toolchain, &diagnostics);
    site->obstacle = diagnostics_error(&diagnostics);
    known->constant = site;
  }
  return known->constant;
}

static const char *root_of(Arena *arena, const LeanSource *source, const char *path) {
  const char *folder = path_parent(arena, path);
  const char *root = lean_project_root(arena, folder);
  // Lean's own sources have no marker.
  const size_t own = text_find(text_of(path), "/src/lean/");
  if (!root && path[own])
    root = text_copy(arena, (Text){path, own + strlen("/src/lean")}).data;
  if (!root && source->folder)
    root = path_resolve(arena, source->folder);
  return root && path_is_below(path, root) ? root : folder;
}

static const char *resolved_path(Arena *arena, const LeanSource *source) {
  return source->path ? path_resolve(arena, source->path) : NULL;
}

const char *lean_module_name(Arena *arena, const LeanSource *source) {
  const char *path = resolved_path(arena, source);
  if (source->name || !text_ends_with(text_of(path), ".lean"))
    return source->name ? source->name : LEAN_MAIN;
  const char *below = path + strlen(root_of(arena, source, path));
  char *name = (char *)text_copy(arena, text_of(below + (*below == '/'))).data;
  name[strlen(name) - strlen(".lean")] = '\0';
  if (!*name || strchr(name, '.'))
    return LEAN_MAIN;
  for (char *slash; (slash = strchr(name, '/'));)
    *slash = '.';
  return name;
}

// Lean gives all the modules that begin with one word to the first library that has any.
static bool claims(Arena *arena, const char *library, const char *stem) {
  const char *first = text_format(arena, "%s/%.*s", library, (int)strcspn(stem, "/"), stem).data;
  return file_is_folder(first) || file_exists(text_format(arena, "%s.olean", first).data);
}

static const char *compiled_file(Arena *arena, const char *library, const char *stem) {
  return text_format(arena, "%s/%s.olean", library, stem).data;
}

static bool is_up_to_date(Arena *arena, const LeanModule *module, const char *path) {
  const char *library = module->project->library;
  struct stat source, built;
  if (!library || stat(path, &source) != 0 ||
      stat(compiled_file(arena, library, module->stem), &built) != 0)
    return false;
  VEC_EACH (import, module->imports)
    if ((*import)->origin == ORIGIN_SOURCE)
      return false;
  return source.st_mtim.tv_sec != built.st_mtim.tv_sec
             ? source.st_mtim.tv_sec < built.st_mtim.tv_sec
             : source.st_mtim.tv_nsec <= built.st_mtim.tv_nsec;
}

static LeanModule *module_new(Arena *arena, const Site *site, Text name, Text source) {
  LeanModule *module = NEW(arena, LeanModule);
  *module = (LeanModule){.name = text_copy(arena, name).data,
                         .stem = lean_module_path(arena, name),
                         .source = source,
                         .project = &site->project,
                         .toolchain = site->toolchain,
                         .obstacle = site->obstacle};
  return module;
}

// Following the imports of one source.
typedef struct {
  LeanLoader *loader;
  const Site *site;   // of the toolchain and the packages
  const char *root;   // of the sources, or NULL
  const char *folder; // of the source
  int depth;
} Search;

static void load_imports(Search search, LeanModule *module);

// The module is in the map, as NULL, while its own imports are followed.
static const LeanModule *load_source(Search search, Text name, const char *path, Text text) {
  LeanLoader *loader = search.loader;
  Arena *arena = loader->arena;
  const Text key = text_format(arena, "%p %.*s %s", (const void *)search.site, TEXT_ARGS(name),
                               path ? path : "");
  bool is_new;
  const MapValue *known = map_insert(arena, &loader->modules, key, &is_new);
  if (!is_new || search.depth > LIMIT_NESTING)
    return known->constant;
  text = text.data ? text_copy(arena, text) : lean_project_file(arena, path, ".lean");
  if (!text.data || !utf8_accept(&text, &(Diagnostics){.arena = arena}))
    return NULL;
  LeanModule *module = module_new(arena, search.site, name, text);
  search.folder = path ? path_parent(arena, path) : NULL;
  search.depth++;
  load_imports(search, module);
  if (loader->trusts_build && path && is_up_to_date(arena, module, path)) {
    module->origin = ORIGIN_BUILD;
    module->built = module->project->library;
  }
  map_find(&loader->modules, key)->constant = module;
  return module;
}

static const LeanModule *load_package_module(Search search, Text name, const char *library) {
  Arena *arena = search.loader->arena;
  const Text key = text_format(arena, "%s %.*s", library, TEXT_ARGS(name));
  MapValue *known = map_insert(arena, &search.loader->modules, key, NULL);
  if (!known->constant) {
    LeanModule *module = module_new(arena, search.site, name, (Text){});
    module->origin = ORIGIN_PACKAGE;
    module->built = library;
    known->constant = file_exists(compiled_file(arena, library, module->stem)) ? module : NULL;
  }
  return known->constant;
}

static const LeanModule *load_import(Search search, Text name, const char *stem) {
  Arena *arena = search.loader->arena;
  VEC_EACH (package, search.site->project.packages)
    if (claims(arena, package->library, stem))
      return load_package_module(search, name, package->library);
  const MapValue *given = map_find(&search.loader->given, name);
  if (given)
    return load_source(search, name, NULL, *(const Text *)given->constant);
  // A lakefile may put the sources in any folder, so each from here up to the root is tried.
  for (const char *folder = search.folder; folder && path_is_below(folder, search.root);
       folder = path_parent(arena, folder)) {
    const char *path = text_format(arena, "%s/%s.lean", folder, stem).data;
    const LeanModule *module = file_exists(path) ? load_source(search, name, path, (Text){}) : NULL;
    if (module)
      return module;
  }
  return NULL;
}

static void load_imports(Search search, LeanModule *module) {
  Arena *arena = search.loader->arena;
  if (!module->toolchain)
    return;
  if (module->project->library)
    module->options = lean_project_options(arena, module->project, module->stem);
  const LeanNames names = lean_outline_imports(arena, module->source);
  VEC_EACH (name, names) {
    const char *stem = lean_module_path(arena, *name), *own = module->toolchain->library;
    const bool is_own = claims(arena, own, stem);
    const LeanModule *import = is_own ? NULL : load_import(search, *name, stem);
    if (import) {
      vec_push(arena, &module->imports, import);
      module->obstacle = module->obstacle ? module->obstacle : import->obstacle;
    } else if (!is_own || !file_exists(compiled_file(arena, own, stem))) {
      obstruct(arena, module,
               "%s imports %.*s, which is missing, unreadable or part of a cycle; if a package "
               "has it, run `lake build` in the project",
               module->name, TEXT_ARGS(*name));
    }
  }
}

static Search search_from(LeanLoader *loader, const LeanSource *source) {
  Arena *arena = loader->arena;
  const char *path = resolved_path(arena, source);
  const char *root = path ? root_of(arena, source, path) : NULL;
  return (Search){loader, site_at(loader, root), root, path ? path_parent(arena, path) : NULL, 0};
}

static LeanModule *load_main(Search search, Text text) {
  Arena *arena = search.loader->arena;
  LeanModule *module = module_new(arena, search.site, TEXT(LEAN_MAIN), text_copy(arena, text));
  search.depth++;
  load_imports(search, module);
  return module;
}

// A statement takes its imports from its own project, but must be compiled by the candidate's Lean.
static const LeanModule *load_statement(Search candidate, const LeanSource *source) {
  LeanLoader *loader = candidate.loader;
  Arena *arena = loader->arena;
  Search search = search_from(loader, source);
  if (!search.site->project.is_marked && candidate.site->project.is_marked)
    search.site = candidate.site;
  const Text key =
      text_format(arena, "%p statement %.*s", (const void *)search.site, TEXT_ARGS(source->text));
  const MapValue *known = map_find(&loader->modules, key);
  if (known)
    return known->constant;
  LeanModule *statement = load_main(search, source->text);
  statement->is_statement = true;
  map_insert(arena, &loader->modules, key, NULL)->constant = statement;
  return statement;
}

const LeanModule *lean_module_load(LeanLoader *loader, const LeanSource *source,
                                   const LeanSource *statement) {
  Arena *arena = loader->arena;
  const Search search = search_from(loader, source);
  const char *name = lean_module_name(arena, source);
  const LeanModule *named =
      statement || strcmp(name, LEAN_MAIN) == 0
          ? NULL
          : load_source(search, text_of(name), resolved_path(arena, source), source->text);
  if (named && named->origin == ORIGIN_SOURCE)
    return named;
  if (named) { // what is asked about is compiled, even if others import it from the build
    LeanModule *asked = arena_copy(arena, named, sizeof *named);
    asked->origin = ORIGIN_SOURCE;
    asked->built = NULL;
    return asked;
  }
  LeanModule *module = load_main(search, source->text);
  module->statement = statement ? load_statement(search, statement) : NULL;
  if (module->statement && !module->obstacle)
    module->obstacle = module->statement->obstacle;
  if (module->statement && !module->obstacle &&
      !text_equal(module->toolchain->version, module->statement->toolchain->version))
    obstruct(arena, module, "the statement's project uses another toolchain");
  return module;
}

static void visit(Arena *arena, const LeanModule *module, Map *seen, LeanModules *order) {
  VEC_EACH (import, module->imports) {
    bool is_new;
    map_insert(arena, seen, KEY_OF(*import), &is_new);
    if (is_new) {
      visit(arena, *import, seen, order);
      vec_push(arena, order, *import);
    }
  }
}

LeanModules lean_module_closure(Arena *arena, const LeanModule *module) {
  LeanModules order = {};
  visit(arena, module, &(Map){}, &order);
  return order;
}
