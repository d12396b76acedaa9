// The stored and the readable form of an exclusion.
#include "language/certificate/exclusion.h"
#include "language/certificate/model/interpretation.h"

static Json write_body(Arena *arena, const Certificate *certificate) {
  const Exclusion *body = certificate->body;
  Json json = json_object();
  json_set(arena, &json, "size", json_integer(arena, body->size));
  json_set(arena, &json, "modulus", json_integer(arena, body->modulus));
  return json;
}

static const void *read_body(Arena *arena, const Claim *, const Json *json) {
  int64_t size, modulus;
  if (!integer_from_json(json_get(json, "size"), 0, LARGEST_EXCLUDED_SIZE, &size) ||
      !integer_from_json(json_get(json, "modulus"), 0, LARGEST_EXCLUDED_MODULUS, &modulus))
    return NULL;
  return arena_copy(arena, &(Exclusion){(uint32_t)size, (uint32_t)modulus}, sizeof(Exclusion));
}

static void describe(Buffer *out, const Certificate *certificate) {
  const Exclusion *body = certificate->body;
  if (body->size)
    buffer_printf(out, "  There is no countermodel of size %u or less.\n", body->size);
  if (body->modulus)
    buffer_printf(out, "  There is no linear countermodel ax + by + c modulo %u or less.\n",
                  body->modulus);
}

static const void *mirror(Arena *, const Certificate *certificate) {
  return certificate->body;
}

const CertificateKind exclusion_kind = {
    .name = "exclusion",
    .conclusion = CONCLUDES_OBSTRUCTED,
    .form = FORM_NAMED_OBSTRUCTION,
    .write = write_body,
    .read = read_body,
    .describe = describe,
    .mirror = mirror,
};
