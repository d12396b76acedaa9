// From the keywords of each reachable subschema to its node.
#include "language/grammar/identity.h"
#include "language/grammar/schema/registry.h"

typedef struct {
  Compilation *compilation;
  Arena *arena;
  Registry registry;
  Schemas queue;
  bool is_needed; // the schemas at hand can be reached from the start
} Compiler;

static Schema *wanted(Compiler *compiler, Schema *schema) {
  if (schema->state == SCHEMA_INDEXED) {
    schema->state = SCHEMA_QUEUED;
    vec_push(compiler->arena, &compiler->queue, schema);
  }
  return schema;
}

// The keyword's value, if the schema has it and its dialect knows it.
static const Json *given(const Schema *schema, const char *keyword) {
  const Json *value = json_get(schema->json, keyword);
  return value && keyword_named(text_of(keyword), schema->resource->dialect) ? value : NULL;
}

static Schema *child(Compiler *compiler, const Schema *schema, const Json *json) {
  return json ? wanted(compiler, registry_subschema(&compiler->registry, schema, json)) : NULL;
}

static Schema *in_place(Compiler *compiler, Schema *schema, Schema *applied) {
  if (applied)
    vec_push(compiler->arena, &schema->in_place, applied);
  return applied;
}

static Schema *child_in_place(Compiler *compiler, Schema *schema, const Json *json) {
  return in_place(compiler, schema, child(compiler, schema, json));
}

static void add_in_place(Compiler *compiler, Schema *schema, const char *keyword, Schemas *list) {
  const Json *array = given(schema, keyword);
  for (size_t i = 0; i < json_length(array); i++)
    vec_push(compiler->arena, list, child_in_place(compiler, schema, &array->items[i]));
}

static Schema *referred(Compiler *compiler, Schema *schema, const Json *reference) {
  Schema *target =
      reference ? registry_resolve(&compiler->registry, schema, reference->text) : NULL;
  if (reference && !target && compile_ok(compiler->compilation)) {
    compile_lacks_rule(compiler->compilation, reference->text, schema_place(schema, reference),
                       compiler->is_needed);
    if (*reference->text.data != '#')
      vec_last(&compiler->compilation->diagnostics->list).hint =
          "nothing is fetched; put the file beside the schema, or add --resolve URI=DIR";
  }
  return target ? in_place(compiler, schema, wanted(compiler, target)) : NULL;
}

static void report(Compiler *compiler, const char *code, Place place, Text message) {
  if (compiler->compilation->options->pedantic)
    compile_fail(compiler->compilation, GRAMMAR_MISMATCH, place, "%s", message.data);
  else
    compile_warn(compiler->compilation, code, place, "%s", message.data);
}

static bool check_keywords(Compiler *compiler, const Schema *schema, bool is_overridden) {
  const Dialect dialect = schema->resource->dialect;
  for (size_t i = 0; i < schema->json->count; i++) {
    const JsonMember *member = &schema->json->members[i];
    const Keyword *keyword = keyword_named(member->key, dialect);
    const Place place = schema_place(schema, &member->value);
    const char *objection = keyword ? keyword_objection(keyword, &member->value) : NULL;
    const char *why = !keyword ? keyword_suspicion(compiler->arena, member->key, dialect)
                      : is_overridden && keyword->decides && !text_is(member->key, "$ref")
                          ? "in draft 7, $ref overrides what stands beside it"
                          : NULL;
    if (objection)
      compile_fail(compiler->compilation, GRAMMAR_REFUSED, place, "%s takes %s", keyword->name,
                   objection);
    else if (why)
      report(compiler, "ignored-keyword", place,
             text_format(compiler->arena, "%.*s decides nothing here: %s", TEXT_ARGS(member->key),
                         why));
  }
  return compile_ok(compiler->compilation);
}

static Decimal decimal_of(const Json *number) {
  Decimal decimal;
  decimal_read(number->text, &decimal);
  return decimal;
}

static uint64_t count_of(const Json *number, uint64_t fallback) {
  if (!number)
    return fallback;
  uint64_t count;
  const Decimal decimal = decimal_of(number);
  return decimal_to_count(&decimal, &count) ? count : UINT64_MAX;
}

static Counts counts_of(const Schema *schema, const char *least, const char *most) {
  return (Counts){count_of(given(schema, least), 0), count_of(given(schema, most), UINT64_MAX)};
}

static void add_choices(Compiler *compiler, Schema *schema, const char *keyword, const Json *values,
                        size_t count) {
  Choices choices = {.keyword = keyword};
  for (size_t i = 0; i < count; i++) {
    const bool is_string = values[i].kind == JSON_STRING;
    const Text key = is_string ? values[i].text : value_identity(compiler->arena, &values[i]);
    if (key.data)
      map_insert(compiler->arena, is_string ? &choices.strings : &choices.identities, key, NULL);
    else
      compile_expected(compiler->compilation, schema_place(schema, &values[i]),
                       "a smaller exponent");
  }
  vec_push(compiler->arena, &schema->choices, choices);
}

static void compile_format(Compiler *compiler, Schema *schema, const Json *name) {
  const GrammarOptions *options = compiler->compilation->options;
  const Place place = schema_place(schema, name);
  schema->format = format_compile(compiler->compilation, name->text, place);
  schema->asserts_format = options->asserts_formats || options->pedantic ||
                           schema->resource->dialect & VOCABULARY_FORMAT_ASSERTION;
  if (!schema->format && schema->asserts_format && compiler->is_needed)
    compile_fail(compiler->compilation, GRAMMAR_UNSUPPORTED, place,
                 "the format %s cannot be checked", name->text.data);
}

static void compile_scalars(Compiler *compiler, Schema *schema) {
  static const Bound bounds[] = {
      {"minimum", .side = 1},
      {"maximum", .side = -1},
      {"exclusiveMinimum", .side = 1, .is_strict = true},
      {"exclusiveMaximum", .side = -1, .is_strict = true},
  };
  const Json *value;
  if ((value = given(schema, "type")))
    schema->types = types_named(value);
  if ((value = given(schema, "const")))
    add_choices(compiler, schema, "const", value, 1);
  if ((value = given(schema, "enum")))
    add_choices(compiler, schema, "enum", value->items, value->count);
  for (const Bound *bound = bounds; bound < bounds + COUNT_OF(bounds); bound++)
    if ((value = given(schema, bound->keyword)))
      vec_push(compiler->arena, &schema->bounds,
               (Bound){bound->keyword, decimal_of(value), bound->side, bound->is_strict});
  if ((value = given(schema, "multipleOf"))) {
    const Decimal divisor = decimal_of(value);
    schema->divisor = arena_copy(compiler->arena, &divisor, sizeof divisor);
  }
  schema->length = counts_of(schema, "minLength", "maxLength");
  if ((value = given(schema, "pattern")))
    schema->pattern = pattern_compile(compiler->compilation, value->text, PATTERN_ECMA,
                                      schema_place(schema, value));
  if ((value = given(schema, "format")))
    compile_format(compiler, schema, value);
}

static void compile_array(Compiler *compiler, Schema *schema) {
  const Json *items = given(schema, "items"), *unique = given(schema, "uniqueItems");
  const bool is_tuple = json_is(items, JSON_ARRAY);
  const Json *prefix = is_tuple ? items : given(schema, "prefixItems");
  for (size_t i = 0; i < json_length(prefix); i++)
    vec_push(compiler->arena, &schema->prefix, child(compiler, schema, &prefix->items[i]));
  schema->items = child(compiler, schema, is_tuple ? given(schema, "additionalItems") : items);
  schema->contains = child(compiler, schema, given(schema, "contains"));
  schema->unevaluated_items = child(compiler, schema, given(schema, "unevaluatedItems"));
  schema->is_unique = unique && unique->boolean;
  schema->item_count = counts_of(schema, "minItems", "maxItems");
  schema->contained_count = (Counts){count_of(given(schema, "minContains"), 1),
                                     count_of(given(schema, "maxContains"), UINT64_MAX)};
}

static Property *property_named(Compiler *compiler, Schema *schema, Text name) {
  MapValue *slot = map_insert(compiler->arena, &schema->properties, name, NULL);
  if (!slot->pointer)
    slot->pointer = NEW(compiler->arena, Property);
  return slot->pointer;
}

static void compile_dependencies(Compiler *compiler, Schema *schema, const char *keyword) {
  const Json *all = given(schema, keyword);
  for (size_t i = 0; all && i < all->count; i++) {
    const Json *value = &all->members[i].value;
    const Schema *applied =
        value->kind == JSON_ARRAY ? NULL : child_in_place(compiler, schema, value);
    vec_push(compiler->arena, &schema->dependencies,
             (Dependency){keyword, all->members[i].key, applied, value});
  }
}

static void compile_object(Compiler *compiler, Schema *schema) {
  const Json *named = given(schema, "properties"), *required = given(schema, "required");
  const Json *patterns = given(schema, "patternProperties");
  for (size_t i = 0; named && i < named->count; i++)
    property_named(compiler, schema, named->members[i].key)->schema =
        child(compiler, schema, &named->members[i].value);
  for (size_t i = 0; i < json_length(required); i++) {
    Property *property = property_named(compiler, schema, required->items[i].text);
    schema->required_count += !property->is_required;
    property->is_required = true;
  }
  for (size_t i = 0; patterns && i < patterns->count; i++) {
    const JsonMember *member = &patterns->members[i];
    const Pattern *pattern = pattern_compile(compiler->compilation, member->key, PATTERN_ECMA,
                                             schema_place(schema, &member->value));
    vec_push(compiler->arena, &schema->pattern_properties,
             (PatternProperty){pattern, child(compiler, schema, &member->value)});
  }
  compile_dependencies(compiler, schema, "dependencies");
  compile_dependencies(compiler, schema, "dependentRequired");
  compile_dependencies(compiler, schema, "dependentSchemas");
  schema->additional = child(compiler, schema, given(schema, "additionalProperties"));
  schema->names = child(compiler, schema, given(schema, "propertyNames"));
  schema->unevaluated_properties = child(compiler, schema, given(schema, "unevaluatedProperties"));
  schema->member_count = counts_of(schema, "minProperties", "maxProperties");
}

static void compile_logic(Compiler *compiler, Schema *schema) {
  add_in_place(compiler, schema, "allOf", &schema->all);
  add_in_place(compiler, schema, "anyOf", &schema->any);
  add_in_place(compiler, schema, "oneOf", &schema->one);
  schema->negated = child_in_place(compiler, schema, given(schema, "not"));
  if ((schema->condition = child_in_place(compiler, schema, given(schema, "if")))) {
    schema->then = child_in_place(compiler, schema, given(schema, "then"));
    schema->otherwise = child_in_place(compiler, schema, given(schema, "else"));
  }
  const Json *reference = given(schema, "$dynamicRef");
  if (!(schema->dynamic = referred(compiler, schema, reference)))
    return;
  const Text anchor = text_from(reference->text, text_find(reference->text, "#") + 1);
  if (map_find(&schema->dynamic->resource->dynamic_anchors, anchor))
    schema->dynamic_anchor = anchor;
}

static void compile_schema(Compiler *compiler, Schema *schema) {
  const bool is_boolean = schema->json->kind == JSON_BOOLEAN;
  const bool is_overridden =
      schema->resource->dialect & IN_DRAFT_7 && json_get(schema->json, "$ref");
  schema->types = is_boolean && !schema->json->boolean ? 0 : EVERY_TYPE;
  schema->length = schema->item_count = schema->member_count = (Counts){0, UINT64_MAX};
  if (is_boolean || !check_keywords(compiler, schema, is_overridden))
    return;
  Schema *target = referred(compiler, schema, given(schema, "$ref"));
  if (target)
    vec_push(compiler->arena, &schema->all, target);
  if (is_overridden)
    return;
  compile_scalars(compiler, schema);
  compile_array(compiler, schema);
  compile_object(compiler, schema);
  compile_logic(compiler, schema);
}

// Any schema with a dynamic anchor may be reached, though no reference names it.
static void drain_queue(Compiler *compiler, size_t done) {
  for (size_t seen = 0; compile_ok(compiler->compilation);) {
    if (done < compiler->queue.count)
      compile_schema(compiler, compiler->queue.items[done++]);
    else if (seen == compiler->registry.all.count)
      return;
    else if (given(compiler->registry.all.items[seen++], "$dynamicAnchor"))
      wanted(compiler, compiler->registry.all.items[seen - 1]);
  }
}

static bool check_for_loops(Compiler *compiler, Schema *schema, size_t depth) {
  const Place place = schema_place(schema, schema->json);
  if (schema->state == SCHEMA_FINISHED)
    return true;
  if (schema->state == SCHEMA_ON_PATH)
    return compile_fail(compiler->compilation, GRAMMAR_REFUSED, place,
                        "this schema refers to itself without end");
  schema->state = SCHEMA_ON_PATH;
  VEC_EACH (applied, schema->in_place)
    if (!compile_may_nest(compiler->compilation, depth, place) ||
        !check_for_loops(compiler, *applied, depth + 1))
      return false;
  schema->state = SCHEMA_FINISHED;
  return true;
}

const Schema *schema_compile(Compilation *compilation) {
  Compiler compiler = {
      compilation, compilation->arena, {.compilation = compilation}, .is_needed = true};
  const char *start = compilation->options->start;
  Schema *root = registry_open(&compiler.registry);
  const size_t own_count = compiler.registry.all.count;
  if (root && start &&
      !(root = registry_resolve(&compiler.registry, root,
                                text_format(compiler.arena, "#%s", start + (*start == '#')))))
    compile_lacks_start(compilation, start);
  if (!root)
    return NULL;
  wanted(&compiler, root);
  drain_queue(&compiler, 0);
  const size_t needed = compiler.queue.count;
  for (size_t i = 0; i < needed && compile_ok(compilation); i++)
    check_for_loops(&compiler, compiler.queue.items[i], 0);
  // What cannot be reached must still be well formed.
  compiler.is_needed = false;
  for (size_t i = 0; i < own_count; i++)
    wanted(&compiler, compiler.registry.all.items[i]);
  drain_queue(&compiler, needed);
  return compile_ok(compilation) ? root : NULL;
}
