// The table of keywords, and the shapes of their values.
#include "language/grammar/schema/keyword.h"

#include "language/grammar/decimal.h"

enum {
  APPLIES = VOCABULARY_APPLICATOR,
  VALIDATES = VOCABULARY_VALIDATION
};

static const Keyword keywords[] = {
    {"type", SHAPE_TYPES, VALIDATES, true},
    {"properties", SHAPE_NAMED_SCHEMAS, APPLIES, true},
    {"$ref", SHAPE_STRING, 0, true},
    {"$dynamicRef", SHAPE_STRING, IN_2020, true},
    {"$defs", SHAPE_NAMED_SCHEMAS, 0, false},
    {"definitions", SHAPE_NAMED_SCHEMAS, 0, false},
    {"$id", SHAPE_STRING, 0, false},
    {"$schema", SHAPE_STRING, 0, false},
    {"$anchor", SHAPE_STRING, IN_2020, false},
    {"$dynamicAnchor", SHAPE_STRING, IN_2020, false},
    {"$vocabulary", SHAPE_ANY, IN_2020, false},
    {"$comment", SHAPE_STRING, 0, false},
    {"allOf", SHAPE_SCHEMAS, APPLIES, true},
    {"anyOf", SHAPE_SCHEMAS, APPLIES, true},
    {"oneOf", SHAPE_SCHEMAS, APPLIES, true},
    {"not", SHAPE_SCHEMA, APPLIES, true},
    {"if", SHAPE_SCHEMA, APPLIES, true},
    {"then", SHAPE_SCHEMA, APPLIES, true},
    {"else", SHAPE_SCHEMA, APPLIES, true},
    {"prefixItems", SHAPE_SCHEMAS, APPLIES | IN_2020, true},
    {"items", SHAPE_SCHEMA, APPLIES | IN_2020, true},
    {"items", SHAPE_SCHEMA_OR_SCHEMAS, IN_DRAFT_7, true},
    {"additionalItems", SHAPE_SCHEMA, IN_DRAFT_7, true},
    {"contains", SHAPE_SCHEMA, APPLIES, true},
    {"patternProperties", SHAPE_NAMED_SCHEMAS, APPLIES, true},
    {"additionalProperties", SHAPE_SCHEMA, APPLIES, true},
    {"propertyNames", SHAPE_SCHEMA, APPLIES, true},
    {"dependentSchemas", SHAPE_NAMED_SCHEMAS, APPLIES | IN_2020, true},
    {"dependencies", SHAPE_DEPENDENCIES, IN_DRAFT_7, true},
    {"unevaluatedItems", SHAPE_SCHEMA, VOCABULARY_UNEVALUATED | IN_2020, true},
    {"unevaluatedProperties", SHAPE_SCHEMA, VOCABULARY_UNEVALUATED | IN_2020, true},
    {"const", SHAPE_ANY, VALIDATES, true},
    {"enum", SHAPE_ARRAY, VALIDATES, true},
    {"multipleOf", SHAPE_POSITIVE, VALIDATES, true},
    {"minimum", SHAPE_NUMBER, VALIDATES, true},
    {"maximum", SHAPE_NUMBER, VALIDATES, true},
    {"exclusiveMinimum", SHAPE_NUMBER, VALIDATES, true},
    {"exclusiveMaximum", SHAPE_NUMBER, VALIDATES, true},
    {"minLength", SHAPE_COUNT, VALIDATES, true},
    {"maxLength", SHAPE_COUNT, VALIDATES, true},
    {"pattern", SHAPE_STRING, VALIDATES, true},
    {"minItems", SHAPE_COUNT, VALIDATES, true},
    {"maxItems", SHAPE_COUNT, VALIDATES, true},
    {"uniqueItems", SHAPE_BOOLEAN, VALIDATES, true},
    {"minContains", SHAPE_COUNT, VALIDATES | IN_2020, true},
    {"maxContains", SHAPE_COUNT, VALIDATES | IN_2020, true},
    {"minProperties", SHAPE_COUNT, VALIDATES, true},
    {"maxProperties", SHAPE_COUNT, VALIDATES, true},
    {"required", SHAPE_NAMES, VALIDATES, true},
    {"dependentRequired", SHAPE_NAMED_NAMES, VALIDATES | IN_2020, true},
    {"format", SHAPE_STRING, 0, true},
    {"title", SHAPE_STRING, 0, false},
    {"description", SHAPE_STRING, 0, false},
    {"default", SHAPE_ANY, 0, false},
    {"examples", SHAPE_ARRAY, 0, false},
    {"deprecated", SHAPE_ANY, 0, false},
    {"readOnly", SHAPE_BOOLEAN, 0, false},
    {"writeOnly", SHAPE_BOOLEAN, 0, false},
    {"contentEncoding", SHAPE_STRING, 0, false},
    {"contentMediaType", SHAPE_STRING, 0, false},
    {"contentSchema", SHAPE_SCHEMA, IN_2020, false},
};

const Keyword *keyword_named(Text name, Dialect dialect) {
  for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
    if (!(keyword->needs & ~dialect) && text_is(name, keyword->name))
      return keyword;
  return NULL;
}

unsigned types_named(const Json *names) {
  static const char *const types[] = {"null",  "boolean", "number", "string",
                                      "array", "object",  "integer"};
  unsigned set = 0;
  for (size_t i = 0; i < COUNT_OF(types); i++)
    set |= (unsigned)text_is(json_as_text(names), types[i]) << i;
  for (size_t i = 0; i < json_length(names); i++) {
    const unsigned one = names->items[i].kind == JSON_STRING ? types_named(&names->items[i]) : 0;
    if (!one)
      return 0;
    set |= one;
  }
  return set;
}

static bool fits(Shape shape, const Json *value);

static bool holds_only(const Json *value, JsonKind kind, Shape part, Shape other) {
  for (size_t i = 0; value->kind == kind && i < value->count; i++) {
    const Json *each = kind == JSON_ARRAY ? &value->items[i] : &value->members[i].value;
    if (!fits(part, each) && !fits(other, each))
      return false;
  }
  return value->kind == kind;
}

static bool fits(Shape shape, const Json *value) {
  Decimal number = {};
  const bool is_number = value->kind == JSON_NUMBER && decimal_read(value->text, &number);
  switch (shape) {
  case SHAPE_SCHEMA:
    return value->kind == JSON_OBJECT || value->kind == JSON_BOOLEAN;
  case SHAPE_SCHEMAS:
    return json_length(value) && holds_only(value, JSON_ARRAY, SHAPE_SCHEMA, SHAPE_SCHEMA);
  case SHAPE_SCHEMA_OR_SCHEMAS:
    return fits(SHAPE_SCHEMA, value) || fits(SHAPE_SCHEMAS, value);
  case SHAPE_NAMED_SCHEMAS:
    return holds_only(value, JSON_OBJECT, SHAPE_SCHEMA, SHAPE_SCHEMA);
  case SHAPE_DEPENDENCIES:
    return holds_only(value, JSON_OBJECT, SHAPE_SCHEMA, SHAPE_NAMES);
  case SHAPE_NAMED_NAMES:
    return holds_only(value, JSON_OBJECT, SHAPE_NAMES, SHAPE_NAMES);
  case SHAPE_NAMES:
    return holds_only(value, JSON_ARRAY, SHAPE_STRING, SHAPE_STRING);
  case SHAPE_TYPES:
    return types_named(value);
  case SHAPE_STRING:
    return value->kind == JSON_STRING;
  case SHAPE_NUMBER:
    return is_number;
  case SHAPE_POSITIVE:
    return number.sign > 0;
  case SHAPE_COUNT:
    return is_number && number.sign >= 0 && decimal_is_integer(&number);
  case SHAPE_BOOLEAN:
    return value->kind == JSON_BOOLEAN;
  case SHAPE_ARRAY:
    return value->kind == JSON_ARRAY;
  default:
    return true;
  }
}

const char *keyword_objection(const Keyword *keyword, const Json *value) {
  static const char *const shapes[] = {
      [SHAPE_SCHEMA] = "one schema: an object or a boolean",
      [SHAPE_SCHEMAS] = "an array of one or more schemas",
      [SHAPE_SCHEMA_OR_SCHEMAS] = "a schema, or an array of schemas",
      [SHAPE_NAMED_SCHEMAS] = "an object of schemas",
      [SHAPE_DEPENDENCIES] = "an object of schemas or arrays of names",
      [SHAPE_NAMED_NAMES] = "an object of arrays of names",
      [SHAPE_NAMES] = "an array of names",
      [SHAPE_TYPES] = "null, boolean, integer, number, string, array, object, or an array of those",
      [SHAPE_STRING] = "a string",
      [SHAPE_NUMBER] = "a number",
      [SHAPE_POSITIVE] = "a number above 0",
      [SHAPE_COUNT] = "a whole number, 0 or more",
      [SHAPE_BOOLEAN] = "true or false",
      [SHAPE_ARRAY] = "an array",
  };
  return fits(keyword->shape, value) ? NULL : shapes[keyword->shape];
}

const char *keyword_suspicion(Arena *arena, Text name, Dialect dialect) {
  static const char *const foreign[] = {"nullable", "$recursiveRef", "divisibleBy", "extends",
                                        "disallow"};
  const Dialect other = (dialect | USUAL_VOCABULARIES) ^ (IN_DRAFT_7 | IN_2020);
  if (keyword_named(name, dialect | USUAL_VOCABULARIES))
    return "its vocabulary is not in use";
  if (keyword_named(name, other))
    return other & IN_2020 ? "it belongs to 2020-12" : "it belongs to draft 7";
  for (size_t i = 0; i < COUNT_OF(foreign); i++)
    if (text_is(name, foreign[i]))
      return "it belongs to another dialect";
  for (const Keyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords); keyword++)
    if (keyword->decides && text_resembles(name, text_of(keyword->name)))
      return text_format(arena, "did you mean %s?", keyword->name).data;
  return NULL;
}
