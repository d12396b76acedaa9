// The documents of one compilation, and what their identifiers and anchors name.
#pragma once

#include "language/grammar/schema/node.h"

// Start from `{compilation}`.
typedef struct {
  Compilation *compilation;
  Map resources; // by URI
  Map by_json;   // Schemas, by the address of their JSON
  Schemas all;
  const char *first_uri;
  size_t metaschema_depth;
} Registry;

// Indexes the compilation's sources, and returns the first. NULL after failing it.
Schema *registry_open(Registry *registry);
// The schema of a value that stands inside `parent`.
Schema *registry_subschema(Registry *registry, const Schema *parent, const Json *json);
// What a reference in `from` names, or NULL. It may load another document.
Schema *registry_resolve(Registry *registry, const Schema *from, Text reference);

static inline Place schema_place(const Schema *schema, const Json *part) {
  const GrammarSource *source = schema->resource->source;
  return (Place){source, part->offset + source_scanner(source).at};
}
