// Wrapping and unwrapping mementos. A record is the `metadata` of its memento, and the header
// repeats its kind and inputs beside its CID. The signature covers {header, metadata}.
#include "verify/witness/memento.h"

#include "verify/witness/canonical.h"

#include <time.h>

enum {
  MEMENTO_PARTS = 3,
  ENVELOPE_FIELDS = 3,
  USUAL_HEADER_BYTES = 1024
};

Text memento_time(Arena *arena) {
  const time_t now = time(NULL);
  struct tm parts;
  char text[sizeof "2026-05-06T00:00:00Z"];
  return text_copy(arena,
                   (Text){text, strftime(text, sizeof text, "%FT%TZ", gmtime_r(&now, &parts))});
}

static Json header_of(Arena *arena, const Exhibit *exhibit) {
  const Json *inputs = json_get(exhibit->json, "inputCids");
  Json header = record_new(arena, text_copy(arena, exhibit->kind).data);
  json_set(arena, &header, "cid", cid_json(arena, &exhibit->cid));
  json_set(arena, &header, "inputCids", inputs ? *inputs : json_array());
  return header;
}

// Appends the signed bytes, all but their opening brace.
static void write_signed_members(Buffer *out, const Exhibit *exhibit) {
  Arena scratch = {};
  const Json header = header_of(&scratch, exhibit);
  buffer_reserve(out, USUAL_HEADER_BYTES + exhibit->bytes.size);
  buffer_add_string(out, "\"header\":");
  canonical_write(out, &header);
  buffer_add_string(out, ",\"metadata\":");
  if (exhibit->form == EXHIBIT_ARTIFACT) {
    buffer_add_string(out, "{\"base64\":\"");
    base64_write(out, exhibit->bytes);
    buffer_add_string(out, "\"}");
  } else {
    buffer_add(out, exhibit->form == EXHIBIT_RECORD ? exhibit->bytes : TEXT("{}"));
  }
  buffer_add_byte(out, '}');
  arena_free(&scratch);
}

static Text write_signed(Buffer *out, const Exhibit *exhibit) {
  buffer_add_byte(out, '{');
  write_signed_members(out, exhibit);
  return buffer_text(out);
}

const Exhibit *memento_seal(Arena *arena, const Exhibit *exhibit, const SigningKey *key) {
  Buffer message = {};
  const KeySignature signature = key_sign(key, write_signed(&message, exhibit));
  buffer_free(&message);
  return exhibit_with_seal(arena, exhibit, (Seal){key->public_key, signature, memento_time(arena)});
}

bool memento_is_authentic(const Exhibit *exhibit) {
  const Seal *seal = exhibit->seal;
  Buffer message = {};
  const bool is_authentic =
      seal && key_verify(&seal->signer, &seal->signature, write_signed(&message, exhibit));
  buffer_free(&message);
  return is_authentic;
}

static Text write_envelope(Arena *arena, const Seal *seal) {
  Json envelope = json_object();
  json_set(arena, &envelope, "declaredAt", json_text(seal->declared_at));
  json_set(arena, &envelope, "signature", json_text(key_signature_text(arena, &seal->signature)));
  json_set(arena, &envelope, "signer", json_text(public_key_text(arena, &seal->signer)));
  Buffer out = {.arena = arena};
  canonical_write(&out, &envelope);
  return buffer_text(&out);
}

Cid memento_write(Buffer *out, const Exhibit *exhibit) {
  if (exhibit->form == EXHIBIT_FOREIGN) {
    buffer_add(out, exhibit->bytes);
    return exhibit->cid;
  }
  Arena scratch = {};
  const Text envelope = write_envelope(&scratch, exhibit->seal);
  const Cid cid = cid_of(envelope);
  buffer_add_string(out, "{\"envelope\":");
  buffer_add(out, envelope);
  buffer_add_byte(out, ',');
  write_signed_members(out, exhibit);
  arena_free(&scratch);
  return cid;
}

// Reading

bool memento_time_is_plain(Text time) {
  static const char allowed[] = "0123456789-:.TZ";
  for (size_t i = 0; i < time.size; i++)
    if (!memchr(allowed, time.data[i], sizeof allowed - 1))
      return false;
  return text_ends_with(time, "Z");
}

static const char *read_seal(const Json *memento, Seal *seal) {
  const Json *envelope = json_get(memento, "envelope"), *header = json_get(memento, "header");
  if (json_get(memento, "producerSignature"))
    return "it has the older flat form of memento, which is not supported";
  if (!json_get(envelope, "signature"))
    return "it is not signed";
  if (memento->count != MEMENTO_PARTS || !json_is(json_get(memento, "metadata"), JSON_OBJECT))
    return "a memento has an envelope, a header and metadata, and nothing else";
  if (!json_as_text(json_get(header, "kind")).size ||
      !json_as_text(json_get(header, "schemaVersion")).size)
    return "its header lacks a kind or a schemaVersion";
  seal->declared_at = json_as_text(json_get(envelope, "declaredAt"));
  const bool is_whole =
      envelope->count == ENVELOPE_FIELDS && memento_time_is_plain(seal->declared_at) &&
      public_key_parse(json_as_text(json_get(envelope, "signer")), &seal->signer) &&
      key_signature_parse(json_as_text(json_get(envelope, "signature")), &seal->signature);
  return is_whole ? NULL : "its envelope is malformed";
}

// What our own wrapping would hold.
static const Exhibit *unwrap(Arena *arena, const Json *header, const Json *metadata,
                             const char **fault) {
  const Text kind = json_as_text(json_get(header, "kind"));
  Cid cid;
  Text bytes;
  *fault = "its artifact is malformed";
  if (text_is(kind, KIND_DETACHED))
    return cid_parse(json_as_text(json_get(header, "cid")), &cid) && metadata->count == 0
               ? exhibit_detached(arena, &cid)
               : NULL;
  if (text_is(kind, KIND_ARTIFACT))
    return base64_read(arena, json_as_text(json_get(metadata, "base64")), &bytes) &&
                   metadata->count == 1
               ? exhibit_artifact(arena, bytes)
               : NULL;
  return exhibit_record(arena, *metadata, fault);
}

static const Exhibit *read_own(Arena *arena, const Json *memento, Seal seal, const char **fault) {
  const Json *header = json_get(memento, "header");
  const Exhibit *exhibit = unwrap(arena, header, json_get(memento, "metadata"), fault);
  if (!exhibit)
    return NULL;
  exhibit = exhibit_with_seal(arena, exhibit, seal);
  const Json expected = header_of(arena, exhibit);
  if (!canonical_equal(header, &expected))
    *fault = "its header does not give the CID, kind and inputs of its body";
  else if (!memento_is_authentic(exhibit))
    *fault = "its signature is wrong";
  else
    return exhibit;
  return NULL;
}

// The recipe for such a header's CID is its own protocol's, so that CID names nothing here.
static const Exhibit *read_foreign(Arena *arena, const Json *memento, Seal seal, const Cid *cid,
                                   const char **fault) {
  const Json *header = json_get(memento, "header");
  Json signed_part = json_object();
  json_set(arena, &signed_part, "header", *header);
  json_set(arena, &signed_part, "metadata", *json_get(memento, "metadata"));
  Buffer message = {.arena = arena}, whole = {.arena = arena};
  const char *held = canonical_write(&message, &signed_part);
  canonical_write(&whole, memento);
  Exhibit exhibit = {*cid, EXHIBIT_FOREIGN, json_as_text(json_get(header, "kind")),
                     .bytes = buffer_text(&whole)};
  if (held)
    *fault = text_format(arena, "it holds %s", held).data;
  else if (!key_verify(&seal.signer, &seal.signature, buffer_text(&message)))
    *fault = "its signature is wrong";
  else if (!exhibit_read_inputs(arena, header, &exhibit))
    *fault = "its inputCids is not a list of CIDs";
  else
    return exhibit_with_seal(arena, &exhibit, seal);
  return NULL;
}

static bool has_own_wrapping(const Json *memento) {
  const Text kind = json_as_text(json_get(json_get(memento, "header"), "kind"));
  return text_is(kind, KIND_ARTIFACT) || text_is(kind, KIND_DETACHED) ||
         exhibit_is_ruling(&(Exhibit){.kind = kind}) ||
         text_equal(kind, json_as_text(json_get(json_get(memento, "metadata"), "kind")));
}

const Exhibit *memento_read(Arena *arena, Text bytes, Cid *memento_cid, const char **fault) {
  Diagnostics diagnostics = {.arena = arena};
  const Json *memento = json_read(arena, bytes, &diagnostics);
  Seal seal = {};
  *fault = memento ? read_seal(memento, &seal) : diagnostics_error(&diagnostics)->message;
  if (*fault)
    return NULL;
  const Cid cid = cid_of(write_envelope(arena, &seal));
  if (memento_cid)
    *memento_cid = cid;
  return has_own_wrapping(memento) ? read_own(arena, memento, seal, fault)
                                   : read_foreign(arena, memento, seal, &cid, fault);
}
