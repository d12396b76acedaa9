// The stored and the readable form of a piecewise-linear countermodel.
#include "language/certificate/piecewise_kind.h"

#include <stdio.h>

bool piecewise_is_sound(const PiecewiseBody *body) {
  return body->is_walk ? walk_is_sound(&body->walk) : body->floor.divisor > 0;
}

Interpretation piecewise_interpretation(const PiecewiseBody *body) {
  return body->is_walk ? walk_interpretation(&body->walk) : floor_interpretation(&body->floor);
}

bool piecewise_breaks(void *body, const Law *equation, Budget *budget, int64_t *values) {
  const PiecewiseBody *model = body;
  return model->is_walk ? walk_breaks(&model->walk, equation, budget, values)
                        : floor_breaks(&model->floor, equation, budget, values);
}

static Json steps_to_json(Arena *arena, const Walk *walk) {
  Json rows = json_array();
  for (uint32_t x = 0; x < walk->patch + walk->period; x++) {
    Json row = json_array();
    for (uint32_t y = 0; y < walk->patch + walk->period; y++)
      json_push(arena, &row, json_integer(arena, walk->steps[x][y]));
    json_push(arena, &rows, row);
  }
  return rows;
}

static Json write_body(Arena *arena, const Certificate *certificate) {
  const PiecewiseBody *body = certificate->body;
  Json json = json_object();
  json_set(arena, &json, "mirrored",
           json_boolean(body->is_walk ? body->walk.mirrored : body->floor.mirrored));
  if (body->is_walk) {
    json_set(arena, &json, "patch", json_integer(arena, body->walk.patch));
    json_set(arena, &json, "steps", steps_to_json(arena, &body->walk));
  } else {
    json_set(arena, &json, "left", json_integer(arena, body->floor.left));
    json_set(arena, &json, "right", json_integer(arena, body->floor.right));
    json_set(arena, &json, "divisor", json_integer(arena, body->floor.divisor));
  }
  json_set(arena, &json, "assignments",
           assignments_to_json(arena, &certificate->claim, body->assignments));
  return json;
}

static bool read_walk(const Json *json, Walk *walk) {
  const Json *rows = json_get(json, "steps");
  const int64_t classes = (int64_t)json_length(rows);
  int64_t patch, step;
  if (classes > MOST_WALK_CLASSES ||
      !integer_from_json(json_get(json, "patch"), 0, classes - 1, &patch))
    return false;
  walk->patch = (uint32_t)patch;
  walk->period = (uint32_t)(classes - patch);
  for (int64_t x = 0; x < classes; x++)
    for (int64_t y = 0; y < classes; y++) {
      if (!integer_from_json(json_at(json_at(rows, x), y), -LONGEST_STEP, LONGEST_STEP, &step))
        return false;
      walk->steps[x][y] = (int8_t)step;
    }
  return true;
}

static bool read_coefficient(const Json *json, const char *key, int32_t *coefficient) {
  int64_t value = 0;
  const bool fits =
      integer_from_json(json_get(json, key), -LARGEST_COEFFICIENT, LARGEST_COEFFICIENT, &value);
  *coefficient = (int32_t)value;
  return fits;
}

static const void *read_body(Arena *arena, const Claim *claim, const Json *json) {
  PiecewiseBody *body = NEW(arena, PiecewiseBody);
  const Json *mirrored = json_get(json, "mirrored");
  body->is_walk = json_get(json, "steps");
  body->assignments = assignments_from_json(arena, claim, json_get(json, "assignments"));
  if (!json_is(mirrored, JSON_BOOLEAN) || !body->assignments)
    return NULL;
  *(body->is_walk ? &body->walk.mirrored : &body->floor.mirrored) = mirrored->boolean;
  const bool is_read = body->is_walk ? read_walk(json, &body->walk)
                                     : read_coefficient(json, "left", &body->floor.left) &&
                                           read_coefficient(json, "right", &body->floor.right) &&
                                           read_coefficient(json, "divisor", &body->floor.divisor);
  return is_read ? body : NULL;
}

static void write_class(Buffer *out, const Walk *walk, uint32_t class) {
  char name[32];
  snprintf(name, sizeof name, class < walk->patch ? "%u" : "%u+%uk", class, walk->period);
  buffer_printf(out, "%7s", name);
}

static void describe_walk(Buffer *out, const Walk *walk) {
  buffer_printf(
      out,
      "  An infinite magma on 0, 1, 2, …: %s is x plus the step in x's row and y's column.\n"
      "%11s",
      walk->mirrored ? "y " MAGMA_SYMBOL " x" : "x " MAGMA_SYMBOL " y", "");
  for (uint32_t y = 0; y < walk->patch + walk->period; y++)
    write_class(out, walk, y);
  for (uint32_t x = 0; x < walk->patch + walk->period; x++) {
    buffer_add_string(out, "\n    ");
    write_class(out, walk, x);
    for (uint32_t y = 0; y < walk->patch + walk->period; y++)
      buffer_printf(out, "%+7d", walk->steps[x][y]);
  }
  buffer_add_byte(out, '\n');
}

static void describe(Buffer *out, const Certificate *certificate) {
  const PiecewiseBody *body = certificate->body;
  const Interpretation meaning = piecewise_interpretation(body);
  if (body->is_walk)
    describe_walk(out, &body->walk);
  else
    buffer_printf(out, "  An infinite magma on the integers: %s = %dx %+d⌊y/%d⌋.\n",
                  body->floor.mirrored ? "y " MAGMA_SYMBOL " x" : "x " MAGMA_SYMBOL " y",
                  body->floor.left, body->floor.right, body->floor.divisor);
  buffer_add_string(out, "  ");
  failure_write(out, &meaning, certificate->claim.signature, certificate->claim.goals,
                body->assignments[0]);
}

static const void *narrow(Arena *arena, const Certificate *certificate, const size_t *goals,
                          size_t count) {
  PiecewiseBody *body = arena_copy(arena, certificate->body, sizeof *body);
  body->assignments = assignments_narrow(arena, body->assignments, goals, count);
  return body;
}

static const void *mirror(Arena *arena, const Certificate *certificate) {
  PiecewiseBody *body = arena_copy(arena, certificate->body, sizeof *body);
  *(body->is_walk ? &body->walk.mirrored : &body->floor.mirrored) ^= true;
  return body;
}

const CertificateKind piecewise_kind = {
    .name = "piecewise",
    .conclusion = CONCLUDES_FALSE,
    .form = FORM_VERIFIED_PROOF,
    .write = write_body,
    .read = read_body,
    .describe = describe,
    .narrow = narrow,
    .mirror = mirror,
};
