// Outlines of many Lean files, as a manifest and as a graph.
#include "engine/world/lean/corpus.h"

#include "engine/report/dot.h"
#include "verify/tools/lean/module.h"
#include <ctype.h>

static bool add_module(Call *call, Corpus *corpus, const char *path, const char *folder) {
  Arena *arena = &call->arena;
  Diagnostics diagnostics = {.arena = arena};
  Text text = {};
  if (!text_ends_with(text_of(path), ".lean") || strcmp(basename(path), "lakefile.lean") == 0)
    return true;
  if (!call_read_text(call, arena, path, &text, &diagnostics)) {
    diagnostics_locate(&diagnostics, path, text, 1);
    return call_fail_with(call, &diagnostics);
  }
  vec_push(arena, &corpus->modules,
           (CorpusModule){path, folder,
                          lean_module_name(arena, &(LeanSource){text, path, .folder = folder}),
                          lean_outline_imports(arena, text), lean_outline_headings(arena, text)});
  return true;
}

bool corpus_read(Call *call, Corpus *corpus) {
  *corpus = (Corpus){};
  VEC_EACH (argument, call->arguments) {
    Diagnostics diagnostics = {.arena = &call->arena};
    Paths paths = {};
    const bool is_folder = file_is_folder(*argument);
    if (is_folder && !folder_list(&call->arena, *argument, &paths, &diagnostics))
      return call_fail_with(call, &diagnostics);
    if (!is_folder)
      vec_push(&call->arena, &paths, *argument);
    else if (!corpus->revision)
      corpus->revision = lean_project_revision(&call->arena, *argument);
    VEC_EACH (path, paths)
      if (!add_module(call, corpus, *path, is_folder ? *argument : NULL))
        return false;
  }
  return corpus->modules.count || call_fail(call, "found no Lean file");
}

// Lean drops the quotes around a part that is a plain word.
static Text as_lean_prints(Arena *arena, Text name) {
  const size_t open = text_find(name, "«"), close = text_find(name, "»");
  const Text part = text_slice(name, open + strlen("«"), close);
  for (size_t i = 0; i < part.size; i++)
    if (!isalpha((unsigned char)part.data[i]))
      return name;
  return part.size ? text_format(arena, "%.*s%.*s%.*s", (int)open, name.data, TEXT_ARGS(part),
                                 TEXT_ARGS(text_from(name, close + strlen("»"))))
                   : name;
}

Json corpus_manifest(Arena *arena, const Corpus *corpus) {
  Json manifest = json_object(), modules = json_object();
  VEC_EACH (module, corpus->modules) {
    Json names = json_array();
    VEC_EACH (heading, module->headings)
      if (text_is(heading->kind, "theorem") || text_is(heading->kind, "lemma"))
        json_push(arena, &names, json_text(as_lean_prints(arena, heading->name)));
    if (names.count)
      json_set(arena, &modules, module->name, names);
  }
  json_set(arena, &manifest, "revision", json_string(corpus->revision));
  json_set(arena, &manifest, "modules", modules);
  return manifest;
}

// A name is looked for in each namespace that is open, from the innermost.
static Text resolve_name(Arena *arena, const Map *declared, Text space, Text name) {
  for (;;) {
    const Text full =
        space.size ? text_format(arena, "%.*s.%.*s", TEXT_ARGS(space), TEXT_ARGS(name)) : name;
    if (map_find(declared, full) || !space.size)
      return map_find(declared, full) ? full : (Text){};
    while (space.size && space.data[--space.size] != '.')
      continue;
  }
}

static Json declaration_json(Arena *arena, const Map *declared, const CorpusModule *module,
                             const LeanHeading *heading) {
  Json json = json_object(), uses = json_array();
  Map seen = {};
  map_insert(arena, &seen, heading->name, NULL);
  VEC_EACH (mention, heading->mentions) {
    const Text used = resolve_name(arena, declared, heading->space, *mention);
    bool is_new = false;
    if (used.size && (map_insert(arena, &seen, used, &is_new), is_new))
      json_push(arena, &uses, json_text(used));
  }
  json_set(arena, &json, "name", json_text(heading->name));
  json_set(arena, &json, "kind", json_text(heading->kind));
  json_set(arena, &json, "module", json_string(module->name));
  json_set(arena, &json, "line", json_integer(arena, (int64_t)heading->line));
  json_set(arena, &json, "uses", uses);
  return json;
}

Json corpus_graph(Arena *arena, const Corpus *corpus) {
  Json graph = json_object(), modules = json_array(), declarations = json_array();
  Map declared = {};
  VEC_EACH (module, corpus->modules)
    VEC_EACH (heading, module->headings)
      map_insert(arena, &declared, heading->name, NULL);
  VEC_EACH (module, corpus->modules) {
    Json json = json_object(), imports = json_array();
    VEC_EACH (import, module->imports)
      json_push(arena, &imports, json_text(*import));
    json_set(arena, &json, "name", json_string(module->name));
    json_set(arena, &json, "path", json_string(module->path));
    json_set(arena, &json, "uses", imports);
    json_push(arena, &modules, json);
    VEC_EACH (heading, module->headings)
      json_push(arena, &declarations, declaration_json(arena, &declared, module, heading));
  }
  json_set(arena, &graph, "boundary", json_string("advisory"));
  json_set(arena, &graph, "revision", json_string(corpus->revision));
  json_set(arena, &graph, "modules", modules);
  json_set(arena, &graph, "declarations", declarations);
  return graph;
}

static void write_nodes(Buffer *out, const Json *nodes, const char *shape) {
  for (size_t i = 0; i < json_length(nodes); i++) {
    const Text name = json_as_text(json_get(json_at(nodes, i), "name"));
    const Json *uses = json_get(json_at(nodes, i), "uses");
    for (size_t j = 0; j <= json_length(uses); j++) {
      buffer_add_string(out, "  ");
      dot_write_string(out, name);
      buffer_printf(out, j ? " -> " : " [shape=%s]", shape);
      if (j)
        dot_write_string(out, json_as_text(json_at(uses, j - 1)));
      buffer_add_string(out, ";\n");
    }
  }
}

void corpus_write_dot(Buffer *out, const Json *graph) {
  buffer_add_string(out, "digraph lean {\n");
  write_nodes(out, json_get(graph, "modules"), "folder");
  write_nodes(out, json_get(graph, "declarations"), "box");
  buffer_add_string(out, "}\n");
}
