// The shelf of models.
#include "remember/book/known_models.h"

#include "language/algebra/codec.h"
#include "language/certificate/linear_kind.h"
#include "language/certificate/table_kind.h"
#include "remember/book/shelf.h"
#include "support/base/map.h"
#include "verify/kernel/kernel.h"

#include <endian.h>

#define SHELF "models"
#define LAW_SHELF "models.of-law"

static Text json_bytes(Arena *arena, Json json) {
  Buffer out = {.arena = arena};
  json_write(&out, &json);
  return buffer_text(&out);
}

static ModelName name_within(Arena *scratch, const Signature *signature) {
  ModelName name = {};
  const Cid cid = cid_of(json_bytes(scratch, signature_to_json(scratch, signature)));
  memcpy(name.signature, cid.bytes, sizeof name.signature);
  return name;
}

uint32_t model_size(const Certificate *certificate) {
  if (certificate->kind == &table_kind)
    return ((const TableBody *)certificate->body)->tables.size;
  if (certificate->kind == &linear_kind)
    return linear_size(&((const LinearBody *)certificate->body)->model);
  return UINT32_MAX;
}

ModelName model_name(Arena *scratch, const Certificate *certificate) {
  ModelName name = name_within(scratch, certificate->claim.signature);
  const uint32_t size = htobe32(model_size(certificate));
  memcpy(name.size, &size, sizeof size);
  const Certificate *bare = certificate_select(scratch, certificate, NULL, 0);
  const Cid cid = cid_of(json_bytes(scratch, bare->kind->write(scratch, bare)));
  memcpy(name.fingerprint, cid.bytes, sizeof name.fingerprint);
  return name;
}

void known_model_put(Book *book, Arena *scratch, const ModelName *name,
                     const Certificate *certificate) {
  const Json json = certificate_to_json(scratch, certificate_narrow(scratch, certificate, 0));
  shelf_put(book, SHELF, KEY_OF(*name), json_bytes(scratch, json));
}

// The kernel surveys only what it has checked, and a shelf may hold anything.
static const Certificate *read_model(Arena *arena, Text bytes) {
  Arena scratch = {};
  Diagnostics ignored = {.arena = &scratch};
  const Json *json = json_read(&scratch, bytes, &ignored);
  const Certificate *model = json ? certificate_from_json(arena, json, &ignored) : NULL;
  Budget budget = {.tick_limit = TICKS_PER_SECOND};
  if (model &&
      !(kernel_can_survey(model->kind) && kernel_check(&(Check){&scratch, &budget, NULL}, model)))
    model = NULL;
  arena_free(&scratch);
  return model;
}

const Certificate *known_model_get(Book *book, Arena *arena, const ModelName *name,
                                   Diagnostics *diagnostics) {
  Text bytes;
  return shelf_get(book, arena, SHELF, KEY_OF(*name), &bytes, diagnostics) && bytes.data
             ? read_model(arena, bytes)
             : NULL;
}

typedef struct {
  Arena *arena;
  KnownModels *models;
  size_t limit;
} Listing;

static bool list_model(void *context, Text, Text value) {
  const Listing *listing = context;
  const Certificate *model = read_model(listing->arena, value);
  if (model)
    vec_push(listing->arena, listing->models, model);
  return listing->models->count < listing->limit;
}

void known_models_list(Book *book, Arena *arena, const Signature *signature, size_t limit,
                       KnownModels *models, Diagnostics *diagnostics) {
  const ModelName first = name_within(arena, signature);
  shelf_scan(book, SHELF, KEY_OF(first.signature), list_model, &(Listing){arena, models, limit},
             diagnostics);
}

void known_models_note_law(Book *book, ClaimKey law, ModelNames names) {
  shelf_put(book, LAW_SHELF, KEY_OF(law),
            (Text){(const char *)names.items, names.count * sizeof(ModelName)});
}

ModelNames known_models_of_law(Book *book, Arena *arena, ClaimKey law, Diagnostics *diagnostics) {
  Text bytes = {};
  shelf_get(book, arena, LAW_SHELF, KEY_OF(law), &bytes, diagnostics);
  const size_t count = bytes.size / sizeof(ModelName);
  return (ModelNames){(ModelName *)bytes.data, count, count};
}
