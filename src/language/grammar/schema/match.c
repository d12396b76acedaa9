// Checks a value against a compiled schema.
#include "language/grammar/identity.h"
#include "language/grammar/schema/failure.h"
#include "support/base/bits.h"
#include "support/base/utf8.h"

enum {
  MOST_DOUBTS = 8,
  BYTES_PER_TICK = 8
};

// The resources that were entered, from the innermost.
typedef struct Scope Scope;
struct Scope {
  const Resource *resource;
  const Scope *outer;
};

typedef struct {
  Matching *matching;
  const Scope *scope;
  Failure failure;
  Failure doubts[MOST_DOUBTS]; // formats that are not met, and do not decide
  size_t doubt_count;
} Walk;

// A schema and a value. `seen`, unless NULL, gains the members or items that are evaluated.
typedef struct {
  const Schema *schema;
  const Json *value;
  uint64_t *seen;
} Pairing;

static bool conforms(Walk *walk, const Schema *schema, const Json *value, uint64_t *seen);

static bool fail_on(Walk *walk, const Pairing *at, const char *keyword, Text name) {
  walk->failure = (Failure){at->schema, keyword, at->value, name};
  return false;
}

static bool fail(Walk *walk, const Pairing *at, const char *keyword) {
  return fail_on(walk, at, keyword, (Text){});
}

static bool within(Walk *walk, const Pairing *at, uint64_t count, Counts counts, const char *least,
                   const char *most) {
  return (count >= counts.least || fail(walk, at, least)) &&
         (count <= counts.most || fail(walk, at, most));
}

static Text identity_of(Walk *walk, const Json *value) {
  Matching *matching = walk->matching;
  const Text identity = value_identity(matching->arena, value);
  if (!identity.data)
    matching_halt_on_exponent(matching);
  budget_hold(matching->budget, matching->arena->bytes);
  return matching_spend(matching, identity.size / BYTES_PER_TICK) ? identity : TEXT("");
}

static bool number_conforms(Walk *walk, const Pairing *at) {
  const Schema *schema = at->schema;
  const bool must_be_whole = !(schema->types & 1U << JSON_NUMBER);
  Decimal number;
  if (!must_be_whole && !schema->bounds.count && !schema->divisor)
    return true;
  if (!decimal_read(at->value->text, &number))
    return matching_halt_on_exponent(walk->matching);
  if (must_be_whole && !decimal_is_integer(&number))
    return fail(walk, at, "type");
  VEC_EACH (bound, schema->bounds)
    if (decimal_compare(&number, &bound->limit) * bound->side < (int)bound->is_strict)
      return fail(walk, at, bound->keyword);
  return !schema->divisor ||
         (matching_spend(walk->matching, number.digit_count + schema->divisor->digit_count) &&
          decimal_is_multiple(walk->matching->arena, &number, schema->divisor)) ||
         fail(walk, at, "multipleOf");
}

static bool string_conforms(Walk *walk, const Pairing *at) {
  const Schema *schema = at->schema;
  const Text text = at->value->text;
  // A character takes from one to four bytes.
  if (text.size > schema->length.most || (text.size + 3) / 4 < schema->length.least) {
    size_t length = 0;
    for (size_t i = 0; i < text.size; i++)
      length += !utf8_continues(text.data[i]);
    matching_spend(walk->matching, text.size / BYTES_PER_TICK);
    if (!within(walk, at, length, schema->length, "minLength", "maxLength"))
      return false;
  }
  if (schema->pattern && !pattern_matches(schema->pattern, walk->matching, text))
    return fail(walk, at, "pattern");
  if (!schema->format || format_matches(schema->format, walk->matching, text))
    return true;
  if (schema->asserts_format)
    return fail(walk, at, "format");
  if (walk->doubt_count < MOST_DOUBTS)
    walk->doubts[walk->doubt_count++] = (Failure){schema, "format", .value = at->value};
  return true;
}

static void mark(const Pairing *at, size_t index) {
  if (at->seen)
    bits_add(at->seen, index);
}

static bool has_unique_items(Walk *walk, const Pairing *at) {
  Map identities = {};
  bool is_new = true;
  for (size_t i = 0; is_new && i < at->value->count; i++)
    map_insert(walk->matching->arena, &identities, identity_of(walk, &at->value->items[i]),
               &is_new);
  return is_new || fail(walk, at, "uniqueItems");
}

static bool array_conforms(Walk *walk, const Pairing *at) {
  const Schema *schema = at->schema;
  const size_t count = at->value->count;
  if (!within(walk, at, count, schema->item_count, "minItems", "maxItems"))
    return false;
  for (size_t i = 0; i < (schema->items ? count : MIN(count, schema->prefix.count)); i++) {
    if (!conforms(walk, i < schema->prefix.count ? schema->prefix.items[i] : schema->items,
                  &at->value->items[i], NULL))
      return false;
    mark(at, i);
  }
  size_t contained = 0;
  for (size_t i = 0; schema->contains && i < count; i++)
    if (conforms(walk, schema->contains, &at->value->items[i], NULL)) {
      contained++;
      mark(at, i);
    }
  return (!schema->contains ||
          within(walk, at, contained, schema->contained_count, "contains", "maxContains")) &&
         (!schema->is_unique || has_unique_items(walk, at));
}

static bool has_members(Walk *walk, const Pairing *at, const Json *names, const char *keyword) {
  for (size_t i = 0; i < names->count && matching_spend(walk->matching, at->value->count); i++)
    if (!json_find(at->value, names->items[i].text))
      return fail_on(walk, at, keyword, names->items[i].text);
  return true;
}

static bool name_conforms(Walk *walk, const Pairing *at, const JsonMember *member) {
  const Json name = json_text(member->key);
  const size_t doubts = walk->doubt_count;
  const bool is_met = conforms(walk, at->schema->names, &name, NULL);
  walk->doubt_count = doubts;
  return is_met || fail_on(walk, at, "propertyNames", member->key);
}

static bool member_conforms(Walk *walk, const Pairing *at, size_t index, size_t *required) {
  const Schema *schema = at->schema;
  const JsonMember *member = &at->value->members[index];
  const MapValue *found = map_find(&schema->properties, member->key);
  const Property *property = found ? found->constant : &(Property){};
  bool is_covered = property->schema;
  *required += property->is_required;
  if (is_covered && !conforms(walk, property->schema, &member->value, NULL))
    return false;
  VEC_EACH (each, schema->pattern_properties) {
    if (!pattern_matches(each->pattern, walk->matching, member->key))
      continue;
    if (!conforms(walk, each->schema, &member->value, NULL))
      return false;
    is_covered = true;
  }
  if (!is_covered && schema->additional &&
      !conforms(walk, schema->additional, &member->value, NULL))
    return false;
  if (is_covered || schema->additional)
    mark(at, index);
  return !schema->names || name_conforms(walk, at, member);
}

static bool object_conforms(Walk *walk, const Pairing *at) {
  const Schema *schema = at->schema;
  const size_t count = at->value->count;
  size_t required = 0;
  if (!within(walk, at, count, schema->member_count, "minProperties", "maxProperties"))
    return false;
  matching_spend(walk->matching, count * (1 + schema->dependencies.count));
  for (size_t i = 0; i < count; i++)
    if (!member_conforms(walk, at, i, &required))
      return false;
  if (required < schema->required_count)
    return has_members(walk, at, json_get(schema->json, "required"), "required");
  VEC_EACH (dependency, schema->dependencies)
    if (json_find(at->value, dependency->name) &&
        !(dependency->schema ? conforms(walk, dependency->schema, at->value, at->seen)
                             : has_members(walk, at, dependency->names, dependency->keyword)))
      return false;
  return true;
}

// An empty set of the value's members or items. A small one is held in `*word`.
static uint64_t *empty_set(Walk *walk, const Json *value, uint64_t *word) {
  *word = 0;
  if (value->count <= WORD_BITS)
    return word;
  budget_hold(walk->matching->budget, walk->matching->arena->bytes);
  return NEW_ARRAY(walk->matching->arena, uint64_t, bits_words(value->count));
}

// Tries a subschema that may fail, and keeps what it found only if it does not.
static bool branch_conforms(Walk *walk, const Pairing *at, const Schema *branch) {
  uint64_t word, *seen = at->seen ? empty_set(walk, at->value, &word) : NULL;
  const size_t doubts = walk->doubt_count;
  const bool is_met = conforms(walk, branch, at->value, seen);
  if (!is_met)
    walk->doubt_count = doubts;
  else if (seen)
    bits_unite(at->seen, seen, bits_words(at->value->count));
  return is_met;
}

// Counts the branches that are met, up to `enough`. If none is, the failure that lies furthest
// into the value is likely the one that was meant.
static size_t count_met(Walk *walk, const Pairing *at, Schemas branches, size_t enough,
                        const char *keyword) {
  Failure furthest = {at->schema, keyword, .value = at->value};
  size_t met = 0;
  for (size_t i = 0; i < branches.count && met < enough; i++) {
    if (branch_conforms(walk, at, branches.items[i]))
      met++;
    else if (walk->failure.value && walk->failure.value->offset > furthest.value->offset)
      furthest = walk->failure;
  }
  walk->failure = met ? (Failure){at->schema, keyword, .value = at->value} : furthest;
  return met;
}

static const Schema *dynamic_target(const Walk *walk, const Schema *schema) {
  const Schema *target = schema->dynamic;
  for (const Scope *scope = walk->scope; scope && schema->dynamic_anchor.size;
       scope = scope->outer) {
    const MapValue *anchored = map_find(&scope->resource->dynamic_anchors, schema->dynamic_anchor);
    target = anchored ? anchored->constant : target;
  }
  return target;
}

static bool logic_conforms(Walk *walk, const Pairing *at) {
  const Schema *schema = at->schema;
  VEC_EACH (each, schema->all)
    if (!conforms(walk, *each, at->value, at->seen))
      return false;
  if (schema->dynamic && !conforms(walk, dynamic_target(walk, schema), at->value, at->seen))
    return false;
  if (schema->any.count && !count_met(walk, at, schema->any, at->seen ? SIZE_MAX : 1, "anyOf"))
    return false;
  if (schema->one.count && count_met(walk, at, schema->one, 2, "oneOf") != 1)
    return false;
  if (schema->negated && branch_conforms(walk, at, schema->negated))
    return fail(walk, at, "not");
  if (!schema->condition)
    return true;
  const Schema *next =
      branch_conforms(walk, at, schema->condition) ? schema->then : schema->otherwise;
  return !next || conforms(walk, next, at->value, at->seen);
}

static bool keywords_conform(Walk *walk, const Pairing *at) {
  static bool (*const by_kind[])(Walk *, const Pairing *) = {
      [JSON_NUMBER] = number_conforms,
      [JSON_STRING] = string_conforms,
      [JSON_ARRAY] = array_conforms,
      [JSON_OBJECT] = object_conforms,
  };
  const Schema *schema = at->schema;
  const JsonKind kind = at->value->kind;
  if (!(schema->types & (1U << kind | (kind == JSON_NUMBER ? TYPE_INTEGER : 0))))
    return fail(walk, at, schema->types ? "type" : NULL);
  VEC_EACH (choices, schema->choices)
    if (kind == JSON_STRING ? !map_find(&choices->strings, at->value->text)
                            : !choices->identities.count ||
                                  !map_find(&choices->identities, identity_of(walk, at->value)))
      return fail(walk, at, choices->keyword);
  return (!by_kind[kind] || by_kind[kind](walk, at)) &&
         (!schema->in_place.count || logic_conforms(walk, at));
}

// The same, and then `rest` for each member or item that nothing evaluated.
static bool all_parts_conform(Walk *walk, const Pairing *outer, const Schema *rest) {
  const Json *value = outer->value;
  uint64_t word;
  const Pairing at = {outer->schema, value, empty_set(walk, value, &word)};
  if (!keywords_conform(walk, &at))
    return false;
  for (size_t i = 0; i < value->count; i++) {
    const Json *part = value->kind == JSON_ARRAY ? &value->items[i] : &value->members[i].value;
    if (!bits_has(at.seen, i) && !conforms(walk, rest, part, NULL))
      return false;
    mark(outer, i);
  }
  return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is written through the pairing
static bool conforms(Walk *walk, const Schema *schema, const Json *value, uint64_t *seen) {
  if (!matching_enter(walk->matching))
    return false;
  const Scope *outer = walk->scope, scope = {schema->resource, outer};
  if (schema->resource->dynamic_anchors.count && (!outer || outer->resource != schema->resource))
    walk->scope = &scope;
  const Schema *rest = value->kind == JSON_ARRAY    ? schema->unevaluated_items
                       : value->kind == JSON_OBJECT ? schema->unevaluated_properties
                                                    : NULL;
  const Pairing at = {schema, value, seen};
  const bool is_met = rest ? all_parts_conform(walk, &at, rest) : keywords_conform(walk, &at);
  walk->scope = outer;
  walk->matching->depth--;
  return is_met;
}

bool schema_match(const Schema *schema, Matching *matching, const Json *value) {
  Walk walk = {.matching = matching};
  const bool is_met = conforms(&walk, schema, value, NULL);
  if (!matching_spend(matching, 0))
    return false;
  for (const Failure *doubt = walk.doubts; is_met && doubt < walk.doubts + walk.doubt_count;
       doubt++)
    diagnose_warning(matching->diagnostics, "format", (Span){doubt->value->offset, 1}, "%s",
                     failure_text(matching->arena, doubt))
        ->hint = "formats decide only under --assert-formats";
  if (!is_met)
    matching_reject(matching, value, walk.failure.value, "%s",
                    failure_text(matching->arena, &walk.failure));
  return is_met;
}
