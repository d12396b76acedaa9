// Loading documents, finding their subschemas, and following references.
#include "language/grammar/schema/registry.h"

#include "language/grammar/schema/uri.h"
#include "support/base/resource.h"
#include "support/json/pointer.h"
#include "support/json/yaml.h"

#define STANDARD "json-schema.org/"
#define VOCABULARIES "https://" STANDARD "draft/2020-12/vocab/"
// Where the first document is taken to lie. It is deep, so that a reference can climb, and the same
// wherever the file really is.
#define FIRST_LOCATION "file:///-/-/-/-/-/-/-/-/-/-/-/-/-/-/-/-/-"

enum {
  TICKS_PER_SCHEMA = 100,
  MOST_METASCHEMAS = 8
};

static Resource *resource_at(Registry *registry, const char *uri);

static Text before_fragment(Text reference) {
  return text_slice(reference, 0, text_find(reference, "#"));
}

// The part of a standard metaschema's URI after its host, or NULL data.
static Text standard_path(Text uri) {
  const Text rest = text_from(uri, text_find(uri, "://") + strlen("://"));
  return text_starts_with(rest, STANDARD) ? before_fragment(text_from(rest, strlen(STANDARD)))
                                          : (Text){};
}

static Dialect with_vocabularies(Registry *registry, const Resource *metaschema, Place place) {
  static const struct {
    const char *uri;
    Dialect feature;
  } known[] = {
      {VOCABULARIES "core", 0},
      {VOCABULARIES "applicator", VOCABULARY_APPLICATOR},
      {VOCABULARIES "unevaluated", VOCABULARY_UNEVALUATED},
      {VOCABULARIES "validation", VOCABULARY_VALIDATION},
      {VOCABULARIES "format-assertion", VOCABULARY_FORMAT_ASSERTION},
      {VOCABULARIES "format-annotation", 0},
      {VOCABULARIES "meta-data", 0},
      {VOCABULARIES "content", 0},
  };
  const Json *listed = json_get(metaschema->root->json, "$vocabulary");
  if (!json_is(listed, JSON_OBJECT) || !(metaschema->dialect & IN_2020))
    return metaschema->dialect;
  Dialect dialect = IN_2020;
  for (const JsonMember *each = listed->members; each < listed->members + listed->count; each++) {
    size_t i = 0;
    while (i < COUNT_OF(known) && !text_is(each->key, known[i].uri))
      i++;
    if (i < COUNT_OF(known))
      dialect |= known[i].feature;
    else if (each->value.kind != JSON_BOOLEAN || each->value.boolean)
      compile_fail(registry->compilation, GRAMMAR_UNSUPPORTED, place,
                   "its metaschema requires the vocabulary %.*s", TEXT_ARGS(each->key));
  }
  return dialect;
}

static Dialect dialect_of(Registry *registry, const Json *json, const Resource *around) {
  const Json *named = json_get(json, "$schema");
  const Text uri = json_as_text(named), path = standard_path(uri);
  if (!uri.data)
    return around->dialect;
  if (text_is(path, "draft/2020-12/schema") || text_is(path, "draft-07/schema"))
    return USUAL_VOCABULARIES | (text_contains(path, "2020") ? IN_2020 : IN_DRAFT_7);
  const Place place = {around->source, named->offset};
  const Resource *metaschema = NULL;
  if (++registry->metaschema_depth < MOST_METASCHEMAS && !path.data)
    metaschema =
        resource_at(registry, text_copy(registry->compilation->arena, before_fragment(uri)).data);
  registry->metaschema_depth--;
  if (metaschema)
    return with_vocabularies(registry, metaschema, place);
  compile_fail(registry->compilation, GRAMMAR_UNSUPPORTED, place,
               "the dialect %.*s is not known; 2020-12 and draft 7 are", TEXT_ARGS(uri));
  return around->dialect;
}

static void name_resource(Registry *registry, const char *uri, Resource *resource) {
  MapValue *slot =
      map_insert(registry->compilation->arena, &registry->resources, text_of(uri), NULL);
  if (!slot->pointer)
    slot->pointer = resource;
  else if (((Resource *)slot->pointer)->source == resource->source && slot->pointer != resource)
    compile_fail(registry->compilation, GRAMMAR_REFUSED,
                 schema_place(resource->root, resource->root->json),
                 "two schemas have the identifier %s", uri);
}

static void name_anchor(Registry *registry, Map *anchors, Text name, Schema *schema) {
  if (name.size)
    map_insert(registry->compilation->arena, anchors, name, NULL)->pointer = schema;
}

// Gives the schema its resource: a new one if it has an identifier, or is a whole document.
static void identify(Registry *registry, Schema *schema, Resource *around) {
  Arena *arena = registry->compilation->arena;
  const Json *json = schema->json;
  const bool may_switch = !around->root || json_get(json, "$id");
  const Dialect dialect = may_switch ? dialect_of(registry, json, around) : around->dialect;
  const bool is_overridden = dialect & IN_DRAFT_7 && json_get(json, "$ref");
  const Text id = is_overridden ? (Text){} : json_as_text(json_get(json, "$id"));
  const char *uri =
      before_fragment(id).size ? uri_resolve(arena, around->uri, before_fragment(id)) : NULL;
  schema->resource = around;
  if (uri || !around->root) {
    schema->resource = NEW(arena, Resource);
    *schema->resource =
        (Resource){uri ? uri : around->uri, around->source, dialect, .root = schema};
    name_resource(registry, schema->resource->uri, schema->resource);
  }
  Resource *resource = schema->resource;
  if (dialect & IN_DRAFT_7) {
    name_anchor(registry, &resource->anchors, text_from(id, before_fragment(id).size + 1), schema);
    return;
  }
  const Text dynamic = json_as_text(json_get(json, "$dynamicAnchor"));
  name_anchor(registry, &resource->anchors, json_as_text(json_get(json, "$anchor")), schema);
  name_anchor(registry, &resource->anchors, dynamic, schema);
  name_anchor(registry, &resource->dynamic_anchors, dynamic, schema);
}

static Schema *index_schema(Registry *registry, const Json *json, Resource *around) {
  Arena *arena = registry->compilation->arena;
  if (json->kind != JSON_OBJECT && json->kind != JSON_BOOLEAN)
    return NULL;
  MapValue *slot = map_insert(arena, &registry->by_json, KEY_OF(json), NULL);
  if (slot->pointer)
    return slot->pointer;
  Schema *schema = slot->pointer = NEW(arena, Schema);
  schema->json = json;
  vec_push(arena, &registry->all, schema);
  identify(registry, schema, around);
  compile_spend(registry->compilation, TICKS_PER_SCHEMA);
  budget_hold(registry->compilation->budget, arena->bytes);
  for (size_t i = 0;
       json->kind == JSON_OBJECT && i < json->count && compile_ok(registry->compilation); i++) {
    const Keyword *keyword = keyword_named(json->members[i].key, schema->resource->dialect);
    const Json *value = &json->members[i].value;
    if (!keyword || keyword->shape > SHAPE_DEPENDENCIES)
      continue;
    if (keyword->shape < SHAPE_NAMED_SCHEMAS)
      index_schema(registry, value, schema->resource);
    for (size_t j = 0; j < json_length(value); j++)
      index_schema(registry, &value->items[j], schema->resource);
    for (size_t j = 0;
         keyword->shape >= SHAPE_NAMED_SCHEMAS && value->kind == JSON_OBJECT && j < value->count;
         j++)
      index_schema(registry, &value->members[j].value, schema->resource);
  }
  return schema;
}

Schema *registry_subschema(Registry *registry, const Schema *parent, const Json *json) {
  return index_schema(registry, json, parent->resource);
}

static const Json *read_document(Compilation *compilation, const GrammarSource *source) {
  if (!compile_accept_source(compilation, source))
    return NULL;
  const Text text = text_from(source->text, source_scanner(source).at), start = text_trim(text);
  const bool is_json = text_starts_with(start, "{") || text_starts_with(start, "[");
  const Json *json =
      is_json ? json_read(compilation->arena, text, compilation->diagnostics)
              : json_at(yaml_read(compilation->arena, text, compilation->diagnostics), 0);
  diagnostics_locate(compilation->diagnostics, source->name, text, 1);
  if (!json)
    compilation->fault = GRAMMAR_REFUSED;
  return json;
}

static Schema *add_document(Registry *registry, const GrammarSource *source, const char *uri) {
  Compilation *compilation = registry->compilation;
  const Json *json = read_document(compilation, source);
  const Dialect chosen = USUAL_VOCABULARIES | (compilation->options->draft7 ? IN_DRAFT_7 : IN_2020);
  // The first document has no resource yet while its metaschema is read.
  const Resource *first = registry->all.count ? registry->all.items[0]->resource : NULL;
  Resource outside = {uri, source, .dialect = first ? first->dialect : chosen};
  Schema *root = json ? index_schema(registry, json, &outside) : NULL;
  if (root)
    name_resource(registry, uri, root->resource);
  else if (json)
    compile_expected(compilation, (Place){source, 0}, "a schema: an object or a boolean");
  return root;
}

static bool find_standard(Arena *arena, const char *uri, GrammarSource *found) {
  const Text path = standard_path(text_of(uri));
  const char *const meta = "draft/2020-12/meta/";
  const char *name =
      text_is(path, "draft-07/schema")        ? "draft-07"
      : text_is(path, "draft/2020-12/schema") ? "2020-12"
      : text_starts_with(path, meta)
          ? text_format(arena, "2020-12-%.*s", TEXT_ARGS(text_from(path, strlen(meta)))).data
          : "";
  *found =
      (GrammarSource){uri, resource_named(text_format(arena, "metaschema-%s.json", name).data)};
  return found->text.data;
}

static Resource *resource_at(Registry *registry, const char *uri) {
  const MapValue *known = map_find(&registry->resources, text_of(uri));
  if (known)
    return known->pointer;
  Arena *arena = registry->compilation->arena;
  const GrammarOptions *options = registry->compilation->options;
  GrammarSource *source = NEW(arena, GrammarSource);
  const char *beside = uri_path_from(arena, FIRST_LOCATION, uri);
  if (!beside && registry->first_uri)
    beside = uri_path_from(arena, registry->first_uri, uri);
  if (!find_standard(arena, uri, source) &&
      !(options->resolve && options->resolve(options->resolve_context, uri, beside, source)))
    return NULL;
  const Schema *root = add_document(registry, source, uri);
  return root ? root->resource : NULL;
}

Schema *registry_resolve(Registry *registry, const Schema *from, Text reference) {
  Arena *arena = registry->compilation->arena;
  const Text address = before_fragment(reference);
  const char *uri = address.size ? uri_resolve(arena, from->resource->uri, address) : NULL;
  const Resource *resource = !address.size ? from->resource
                             : uri         ? resource_at(registry, uri)
                                           : NULL;
  if (!resource)
    return NULL;
  Text fragment = uri_unescape(arena, text_from(reference, address.size + 1));
  if (fragment.size && *fragment.data != '/') {
    const MapValue *anchored = map_find(&resource->anchors, fragment);
    return anchored ? anchored->pointer : NULL;
  }
  const Schema *nearest = resource->root;
  const Json *json = nearest->json;
  while (json && fragment.size) {
    json = json_pointer_step(arena, json, &fragment);
    const MapValue *known = map_find(&registry->by_json, KEY_OF(json));
    nearest = known ? known->pointer : nearest;
  }
  return json ? registry_subschema(registry, nearest, json) : NULL;
}

Schema *registry_open(Registry *registry) {
  const GrammarOptions *options = registry->compilation->options;
  Schema *first = add_document(registry, options->sources, FIRST_LOCATION);
  if (!first)
    return NULL;
  registry->first_uri = first->resource->uri;
  for (size_t i = 1; i < options->source_count; i++)
    add_document(registry, &options->sources[i],
                 text_format(registry->compilation->arena, "urn:source:%zu", i).data);
  return compile_ok(registry->compilation) ? first : NULL;
}
