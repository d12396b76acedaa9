// One subschema, with each keyword in the form that is quickest to check. Private to this folder.
#pragma once

#include "language/grammar/decimal.h"
#include "language/grammar/schema/format.h"
#include "language/grammar/schema/keyword.h"
#include "language/grammar/schema/schema.h"

// A schema with a URI of its own, and the subschemas that share it.
typedef struct {
  const char *uri;
  const GrammarSource *source;
  Dialect dialect;
  Schema *root;
  Map anchors, dynamic_anchors; // names to Schemas
} Resource;

typedef VEC(Schema *) Schemas;

typedef struct {
  uint64_t least, most;
} Counts;

typedef struct {
  const char *keyword;
  Decimal limit;
  int side; // on which the value must lie: 1 above, -1 below
  bool is_strict;
} Bound;

typedef struct {
  const char *keyword;
  Map strings;    // as they are
  Map identities; // of the other values
} Choices;

typedef struct {
  const Schema *schema; // or NULL
  bool is_required;
} Property;

typedef struct {
  const Pattern *pattern;
  const Schema *schema;
} PatternProperty;

typedef struct {
  const char *keyword;
  Text name;
  const Schema *schema; // or else
  const Json *names;
} Dependency;

typedef enum {
  SCHEMA_INDEXED,
  SCHEMA_QUEUED,
  SCHEMA_ON_PATH, // while loops are looked for
  SCHEMA_FINISHED,
} SchemaState;

struct Schema {
  const Json *json;
  Resource *resource;
  SchemaState state;
  unsigned types;
  VEC(Choices) choices;
  Schemas in_place; // every subschema that applies to the same value

  VEC(Bound) bounds;
  const Decimal *divisor;

  Counts length;
  const Pattern *pattern;
  const Format *format;
  bool asserts_format;

  Counts item_count, contained_count;
  bool is_unique;
  Schemas prefix;
  const Schema *items, *contains, *unevaluated_items;

  Counts member_count;
  Map properties; // names to Properties
  size_t required_count;
  VEC(PatternProperty) pattern_properties;
  VEC(Dependency) dependencies;
  const Schema *additional, *names, *unevaluated_properties;

  Schemas all, any, one;
  const Schema *dynamic, *negated, *condition, *then, *otherwise;
  Text dynamic_anchor; // if `dynamic` may be overridden
};
