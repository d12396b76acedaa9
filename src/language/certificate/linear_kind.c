// The stored and the readable form of a linear countermodel.
#include "language/certificate/linear_kind.h"

#include "language/algebra/notation.h"
#include "language/certificate/table_kind.h"

enum {
  LARGEST_DESCRIBED_TABLE = 9,
  LARGEST_DETAILED_TABLE = 32,
};

bool certificate_tables(Arena *arena, const Certificate *certificate, uint32_t largest_size,
                        Tables *tables) {
  if (certificate->kind == &table_kind) {
    *tables = ((const TableBody *)certificate->body)->tables;
    return tables->size <= largest_size;
  }
  if (certificate->kind != &linear_kind)
    return false;
  const LinearModel *model = &((const LinearBody *)certificate->body)->model;
  const uint32_t size = linear_size(model);
  if (size > largest_size || !tables_fit(certificate->claim.signature, size))
    return false;
  const Interpretation meaning = linear_interpretation(model);
  *tables = tables_of(arena, certificate->claim.signature, &meaning, size);
  return true;
}

static Json residues_to_json(Arena *arena, const uint16_t *residues, size_t count) {
  Json json = json_array();
  for (size_t i = 0; i < count; i++)
    json_push(arena, &json, json_integer(arena, residues[i]));
  return json;
}

static const uint16_t *residues_from_json(Arena *arena, const Json *json, size_t count,
                                          int64_t modulus) {
  if (!json_is(json, JSON_ARRAY) || json_length(json) != count)
    return NULL;
  uint16_t *residues = NEW_ARRAY(arena, uint16_t, count);
  for (size_t i = 0; i < count; i++) {
    int64_t value;
    if (!integer_from_json(json_at(json, i), 0, modulus - 1, &value))
      return NULL;
    residues[i] = (uint16_t)value;
  }
  return residues;
}

static Json model_to_json(Arena *arena, const Signature *signature, const LinearModel *model) {
  Json maps = json_array();
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const size_t entries = signature->items[symbol].arity * model->dimension * model->dimension;
    Json map = json_object();
    json_set(arena, &map, "matrices",
             residues_to_json(arena, model->maps[symbol].matrices, entries));
    json_set(arena, &map, "constant",
             residues_to_json(arena, model->maps[symbol].constant, model->dimension));
    json_push(arena, &maps, map);
  }
  Json json = json_object();
  json_set(arena, &json, "modulus", json_integer(arena, model->modulus));
  json_set(arena, &json, "dimension", json_integer(arena, model->dimension));
  json_set(arena, &json, "maps", maps);
  return json;
}

static Json write_body(Arena *arena, const Certificate *certificate) {
  const LinearBody *body = certificate->body;
  Json json = model_to_json(arena, certificate->claim.signature, &body->model);
  json_set(arena, &json, "assignments",
           assignments_to_json(arena, &certificate->claim, body->assignments));
  return json;
}

static const void *read_body(Arena *arena, const Claim *claim, const Json *json) {
  const Signature *signature = claim->signature;
  const Json *written = json_get(json, "maps");
  int64_t modulus, dimension;
  if (!integer_from_json(json_get(json, "modulus"), 2, LARGEST_MODULUS, &modulus) ||
      !integer_from_json(json_get(json, "dimension"), 1, LARGEST_DIMENSION, &dimension) ||
      json_length(written) != signature->count || !signature_is_interpretable(signature))
    return NULL;
  AffineMap *maps = NEW_ARRAY(arena, AffineMap, signature->count);
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const Json *map = json_at(written, symbol);
    const size_t entries = signature->items[symbol].arity * dimension * dimension;
    maps[symbol].matrices = residues_from_json(arena, json_get(map, "matrices"), entries, modulus);
    maps[symbol].constant =
        residues_from_json(arena, json_get(map, "constant"), dimension, modulus);
    if (!maps[symbol].matrices || !maps[symbol].constant)
      return NULL;
  }
  const LinearBody body = {{(uint32_t)modulus, (uint32_t)dimension, maps},
                           assignments_from_json(arena, claim, json_get(json, "assignments"))};
  return body.assignments && linear_size(&body.model) ? arena_copy(arena, &body, sizeof body)
                                                      : NULL;
}

static bool is_zero(const uint16_t *residues, size_t count) {
  return count == 0 || (residues[0] == 0 && is_zero(residues + 1, count - 1));
}

// As `3`, or as `[0 1; 1 1]`.
static void write_matrix(Buffer *out, const uint16_t *entries, uint32_t rows, uint32_t columns) {
  buffer_add_string(out, rows > 1 ? "[" : "");
  for (uint32_t i = 0; i < rows * columns; i++)
    buffer_printf(out, "%s%u", i == 0 ? "" : i % columns ? " " : "; ", entries[i]);
  buffer_add_string(out, rows > 1 ? "]" : "");
}

static void write_map(Buffer *out, const Signature *signature, const LinearModel *model,
                      uint32_t symbol) {
  const uint32_t arity = signature->items[symbol].arity, dimension = model->dimension;
  const AffineMap *map = &model->maps[symbol];
  Arena scratch = {};
  const Term *variables[LARGEST_ARITY];
  for (uint32_t i = 0; i < arity; i++)
    variables[i] = term_variable(&scratch, i);
  buffer_add_string(out, "    ");
  term_write(out, signature, NULL, term_apply(&scratch, symbol, arity, variables));
  arena_free(&scratch);
  bool is_first = true;
  for (uint32_t i = 0; i < arity; i++) {
    const uint16_t *matrix = map->matrices + i * dimension * dimension;
    if (is_zero(matrix, dimension * dimension))
      continue;
    buffer_add_string(out, is_first ? " = " : " + ");
    if (dimension > 1 || matrix[0] != 1)
      write_matrix(out, matrix, dimension, dimension);
    variable_write(out, signature, i);
    is_first = false;
  }
  if (is_first || !is_zero(map->constant, dimension)) {
    buffer_add_string(out, is_first ? " = " : " + ");
    write_matrix(out, map->constant, dimension, 1);
  }
  buffer_add_byte(out, '\n');
}

static void describe(Buffer *out, const Certificate *certificate) {
  const LinearBody *body = certificate->body;
  const LinearModel *model = &body->model;
  const Claim *claim = &certificate->claim;
  buffer_printf(out, "  A countermodel of size %u, on ", linear_size(model));
  if (model->dimension == 1)
    buffer_printf(out, "the integers modulo %u:\n", model->modulus);
  else
    buffer_printf(out, "vectors modulo %u, each numbered by its digits, lowest first:\n",
                  model->modulus);
  for (uint32_t symbol = 0; symbol < claim->signature->count; symbol++)
    write_map(out, claim->signature, model, symbol);
  Arena scratch = {};
  Tables tables;
  if (certificate_tables(&scratch, certificate, LARGEST_DESCRIBED_TABLE, &tables)) {
    buffer_add_byte(out, '\n');
    tables_write(out, claim->signature, &tables);
  }
  arena_free(&scratch);
  const Interpretation meaning = linear_interpretation(model);
  buffer_add_string(out, "  ");
  failure_write(out, &meaning, claim->signature, claim->goals, body->assignments[0]);
}

static const void *narrow(Arena *arena, const Certificate *certificate, const size_t *goals,
                          size_t count) {
  LinearBody *body = arena_copy(arena, certificate->body, sizeof *body);
  body->assignments = assignments_narrow(arena, body->assignments, goals, count);
  return body;
}

static const void *mirror(Arena *arena, const Certificate *certificate) {
  const Signature *signature = certificate->claim.signature;
  LinearBody *body = arena_copy(arena, certificate->body, sizeof *body);
  const size_t area = body->model.dimension * body->model.dimension;
  AffineMap *maps = NEW_ARRAY(arena, AffineMap, signature->count);
  for (size_t symbol = 0; symbol < signature->count; symbol++) {
    const AffineMap *map = &body->model.maps[symbol];
    const size_t arity = signature->items[symbol].arity;
    uint16_t *matrices = NEW_ARRAY(arena, uint16_t, arity *area);
    for (size_t i = 0; i < arity; i++)
      memcpy(matrices + i * area, map->matrices + (arity - 1 - i) * area, area * sizeof *matrices);
    maps[symbol] = (AffineMap){matrices, map->constant};
  }
  body->model.maps = maps;
  return body;
}

static void detail(Arena *arena, const Certificate *certificate, Json *answer) {
  const LinearBody *body = certificate->body;
  const Claim *claim = &certificate->claim;
  Tables tables;
  json_set(arena, answer, "size", json_integer(arena, linear_size(&body->model)));
  if (certificate_tables(arena, certificate, LARGEST_DETAILED_TABLE, &tables))
    tables_detail(arena, claim->signature, &tables, answer);
  json_set(arena, answer, "linear", model_to_json(arena, claim->signature, &body->model));
  json_set(arena, answer, "assignment",
           assignment_to_object(arena, claim->signature, claim->goals, body->assignments[0]));
}

const CertificateKind linear_kind = {
    .name = "linear",
    .conclusion = CONCLUDES_FALSE,
    .form = FORM_FINITE_COUNTERMODEL,
    .write = write_body,
    .read = read_body,
    .describe = describe,
    .narrow = narrow,
    .mirror = mirror,
    .detail = detail,
};
