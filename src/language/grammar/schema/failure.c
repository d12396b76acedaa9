// Failures in words.
#include "language/grammar/schema/failure.h"

// What was expected, around the keyword's value if there is an `after`.
static const struct {
  const char *keyword, *before, *after;
} expectations[] = {
    {"type", "the type ", ""},
    {"const", "", ""},
    {"enum", "one of ", ""},
    {"minimum", "at least ", ""},
    {"maximum", "at most ", ""},
    {"exclusiveMinimum", "more than ", ""},
    {"exclusiveMaximum", "less than ", ""},
    {"multipleOf", "a multiple of ", ""},
    {"minLength", "a length of at least ", ""},
    {"maxLength", "a length of at most ", ""},
    {"pattern", "a match of ", ""},
    {"format", "the format ", ""},
    {"minItems", "at least ", " items"},
    {"maxItems", "at most ", " items"},
    {"uniqueItems", "no item to come twice", NULL},
    {"contains", "more items that meet `contains`", NULL},
    {"maxContains", "at most ", " items that meet `contains`"},
    {"minProperties", "at least ", " members"},
    {"maxProperties", "at most ", " members"},
    {"propertyNames", "a member whose name meets ", ""},
    {"anyOf", "a value that meets one of ", ""},
    {"oneOf", "a value that meets exactly one of ", ""},
    {"not", "a value that does not meet ", ""},
};

const char *failure_text(Arena *arena, const Failure *failure) {
  if (!failure->keyword)
    return "the schema allows nothing here";
  const Json name = json_text(failure->name);
  for (size_t i = 0; i < COUNT_OF(expectations); i++) {
    if (strcmp(expectations[i].keyword, failure->keyword) != 0)
      continue;
    const char *after = expectations[i].after;
    Buffer stated = {.arena = arena};
    if (after)
      json_write(&stated, json_get(failure->schema->json, failure->keyword));
    return text_format(arena, "expected %s%s%s, but found %s", expectations[i].before,
                       text_in_brief(arena, buffer_text(&stated)), after ? after : "",
                       value_in_brief(arena, failure->name.data ? &name : failure->value))
        .data;
  }
  return text_format(arena, "expected the member %s (%s)", value_in_brief(arena, &name),
                     failure->keyword)
      .data;
}
