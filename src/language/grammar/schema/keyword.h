// The keywords of JSON Schema 2020-12 and draft 7.
#pragma once

#include "support/json/json.h"

// What a schema may use: one draft, and some of the vocabularies.
typedef enum {
  IN_DRAFT_7 = 1 << 0,
  IN_2020 = 1 << 1,
  VOCABULARY_APPLICATOR = 1 << 2,
  VOCABULARY_UNEVALUATED = 1 << 3,
  VOCABULARY_VALIDATION = 1 << 4,
  VOCABULARY_FORMAT_ASSERTION = 1 << 5,
  USUAL_VOCABULARIES = VOCABULARY_APPLICATOR | VOCABULARY_UNEVALUATED | VOCABULARY_VALIDATION,
} Feature;

typedef unsigned Dialect; // of Features

// What a keyword's value must be. Those that hold subschemas come first.
typedef enum {
  SHAPE_SCHEMA,
  SHAPE_SCHEMAS,
  SHAPE_SCHEMA_OR_SCHEMAS,
  SHAPE_NAMED_SCHEMAS,
  SHAPE_DEPENDENCIES,
  SHAPE_NAMED_NAMES,
  SHAPE_NAMES,
  SHAPE_TYPES,
  SHAPE_STRING,
  SHAPE_NUMBER,
  SHAPE_POSITIVE,
  SHAPE_COUNT,
  SHAPE_BOOLEAN,
  SHAPE_ARRAY,
  SHAPE_ANY,
} Shape;

typedef struct {
  const char *name;
  Shape shape;
  Dialect needs;
  bool decides; // it can make a value fail
} Keyword;

// NULL if the dialect lacks it.
const Keyword *keyword_named(Text name, Dialect dialect);
// What its value should be, in words, if this one is not that. Otherwise NULL.
const char *keyword_objection(const Keyword *keyword, const Json *value);
// Why a name that the dialect lacks is probably a mistake, or NULL.
const char *keyword_suspicion(Arena *arena, Text name, Dialect dialect);

// A set of types has the bit of each JsonKind, and this one.
enum {
  TYPE_INTEGER = 1 << (JSON_OBJECT + 1),
  EVERY_TYPE = 2 * TYPE_INTEGER - 1
};
// The set that a `type` names, or 0 if it is malformed.
unsigned types_named(const Json *names);
