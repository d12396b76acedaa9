// Making exhibits, and looking into them.
#include "verify/witness/exhibit.h"

#include "verify/witness/canonical.h"

enum {
  USUAL_RECORD_BYTES = 1500
};

static Exhibit *exhibit_new(Arena *arena, Exhibit exhibit) {
  return arena_copy(arena, &exhibit, sizeof exhibit);
}

const Exhibit *exhibit_artifact(Arena *arena, Text bytes) {
  return exhibit_new(
      arena, (Exhibit){cid_of(bytes), EXHIBIT_ARTIFACT, TEXT(KIND_ARTIFACT), .bytes = bytes});
}

const Exhibit *exhibit_detached(Arena *arena, const Cid *cid) {
  return exhibit_new(arena, (Exhibit){*cid, EXHIBIT_DETACHED, .kind = TEXT(KIND_DETACHED)});
}

bool exhibit_read_inputs(Arena *arena, const Json *holder, Exhibit *exhibit) {
  const Json *list = json_get(holder, "inputCids");
  Cid *inputs = NEW_ARRAY(arena, Cid, json_length(list));
  exhibit->inputs = inputs;
  exhibit->input_count = json_length(list);
  for (size_t i = 0; i < exhibit->input_count; i++)
    if (!cid_parse(json_as_text(json_at(list, i)), &inputs[i]))
      return false;
  return !list || json_is(list, JSON_ARRAY);
}

static const Exhibit *record_of(Arena *arena, const Json *json, Text bytes, const char **fault) {
  const Text kind = json_as_text(json_get(json, "kind"));
  Exhibit record = {cid_of(bytes), EXHIBIT_RECORD, kind, bytes, .json = json};
  if (!kind.size || text_is(kind, KIND_ARTIFACT) || text_is(kind, KIND_DETACHED))
    *fault = "a record has no kind of its own";
  else if (!exhibit_read_inputs(arena, json, &record))
    *fault = "a record's inputCids is not a list of CIDs";
  else
    return exhibit_new(arena, record);
  return NULL;
}

const Exhibit *exhibit_record(Arena *arena, Json record, const char **fault) {
  Buffer bytes = {.arena = arena};
  buffer_reserve(&bytes, USUAL_RECORD_BYTES);
  const char *held = canonical_write(&bytes, &record);
  if (!held)
    return record_of(arena, arena_copy(arena, &record, sizeof record), buffer_text(&bytes), fault);
  *fault = text_format(arena, "a record cannot hold %s", held).data;
  return NULL;
}

const Exhibit *exhibit_parse(Arena *arena, Text bytes, const char **fault) {
  const Json *json = json_read(arena, bytes, &(Diagnostics){.arena = arena});
  if (json)
    return record_of(arena, json, bytes, fault);
  *fault = "a record is not JSON";
  return NULL;
}

const Exhibit *exhibit_with_seal(Arena *arena, const Exhibit *exhibit, Seal seal) {
  Exhibit *sealed = exhibit_new(arena, *exhibit);
  sealed->seal = arena_copy(arena, &seal, sizeof seal);
  return sealed;
}

Json record_new(Arena *arena, const char *kind) {
  Json record = json_object();
  json_set(arena, &record, "kind", json_string(kind));
  json_set(arena, &record, "schemaVersion", json_string("1"));
  return record;
}

Text exhibit_text(const Exhibit *record, const char *field) {
  return json_as_text(json_get(record ? record->json : NULL, field));
}

bool exhibit_cid(const Exhibit *record, const char *field, Cid *cid) {
  return cid_parse(exhibit_text(record, field), cid);
}

bool exhibit_has_input(const Exhibit *record, const Cid *cid) {
  for (size_t i = 0; i < record->input_count; i++)
    if (cid_equal(&record->inputs[i], cid))
      return true;
  return false;
}

bool exhibit_is_witness(const Exhibit *exhibit) {
  return text_is(exhibit->kind, KIND_WITNESS);
}

bool exhibit_is_refusal(const Exhibit *exhibit) {
  return text_is(exhibit->kind, KIND_REFUSAL) || text_is(exhibit->kind, KIND_GRAMMAR_REFUSAL);
}
