// The stored and the readable form of a finite countermodel.
#include "language/certificate/table_kind.h"

static Json write_body(Arena *arena, const Certificate *certificate) {
  const TableBody *body = certificate->body;
  const Signature *signature = certificate->claim.signature;
  Json tables = json_array();
  for (uint32_t symbol = 0; symbol < signature->count; symbol++)
    json_push(arena, &tables, table_to_json(arena, signature, &body->tables, symbol, 0));
  Json json = json_object();
  json_set(arena, &json, "size", json_integer(arena, body->tables.size));
  json_set(arena, &json, "tables", tables);
  json_set(arena, &json, "assignments",
           assignments_to_json(arena, &certificate->claim, body->assignments));
  return json;
}

static bool read_cells(const Json *json, uint32_t size, uint32_t arity, uint8_t **next) {
  if (arity == 0) {
    int64_t value = 0;
    const bool is_element = integer_from_json(json, 0, size - 1, &value);
    *(*next)++ = (uint8_t)value;
    return is_element;
  }
  if (json_length(json) != size)
    return false;
  for (uint32_t i = 0; i < size; i++)
    if (!read_cells(json_at(json, i), size, arity - 1, next))
      return false;
  return true;
}

static const void *read_body(Arena *arena, const Claim *claim, const Json *json) {
  const Signature *signature = claim->signature;
  const Json *tables = json_get(json, "tables");
  int64_t size;
  if (!integer_from_json(json_get(json, "size"), 1, LARGEST_TABLE_SIZE, &size) ||
      !tables_fit(signature, (uint32_t)size) || json_length(tables) != signature->count)
    return NULL;
  const uint8_t **operations = NEW_ARRAY(arena, const uint8_t *, signature->count);
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const uint32_t arity = signature->items[symbol].arity;
    uint8_t *next = arena_reserve(arena, table_cell_count((uint32_t)size, arity));
    operations[symbol] = next;
    if (!read_cells(json_at(tables, symbol), (uint32_t)size, arity, &next))
      return NULL;
  }
  const TableBody body = {{(uint32_t)size, operations},
                          assignments_from_json(arena, claim, json_get(json, "assignments"))};
  return body.assignments ? arena_copy(arena, &body, sizeof body) : NULL;
}

static void describe(Buffer *out, const Certificate *certificate) {
  const TableBody *body = certificate->body;
  const Claim *claim = &certificate->claim;
  const Interpretation meaning = tables_interpretation(&body->tables);
  buffer_printf(out, "  A countermodel of size %u:\n", body->tables.size);
  tables_write(out, claim->signature, &body->tables);
  buffer_add_string(out, "  ");
  failure_write(out, &meaning, claim->signature, claim->goals, body->assignments[0]);
}

static const void *narrow(Arena *arena, const Certificate *certificate, const size_t *goals,
                          size_t count) {
  TableBody *body = arena_copy(arena, certificate->body, sizeof *body);
  body->assignments = assignments_narrow(arena, body->assignments, goals, count);
  return body;
}

static const void *mirror(Arena *arena, const Certificate *certificate) {
  TableBody *body = arena_copy(arena, certificate->body, sizeof *body);
  body->tables = tables_mirror(arena, certificate->claim.signature, &body->tables);
  return body;
}

static void detail(Arena *arena, const Certificate *certificate, Json *answer) {
  const TableBody *body = certificate->body;
  const Claim *claim = &certificate->claim;
  tables_detail(arena, claim->signature, &body->tables, answer);
  json_set(arena, answer, "assignment",
           assignment_to_object(arena, claim->signature, claim->goals, body->assignments[0]));
}

const CertificateKind table_kind = {
    .name = "table",
    .conclusion = CONCLUDES_FALSE,
    .form = FORM_FINITE_COUNTERMODEL,
    .write = write_body,
    .read = read_body,
    .describe = describe,
    .narrow = narrow,
    .mirror = mirror,
    .detail = detail,
};
