// Reading bundles, and their core verification.
#include "verify/witness/bundle.h"

#include "verify/witness/memento.h"
#include "verify/witness/wire.h"

#define MALFORMED "it is cut short, or is not the deterministic CBOR of a bundle"

typedef struct {
  Text key;
  Text value;
} Pair;

typedef VEC(Pair) Pairs;

// A volume as it is written, with nothing checked but its encoding.
typedef struct {
  Text bytes;
  size_t field_count;
  Text fields;          // all that follows the head of the map
  Text signature_field; // the key and the value, within `fields`
  Text signature;
  Text kind;
  Text signer;
  Pairs members;
  Pairs metadata;
  size_t dependency_count;
} Frame;

static bool take_pairs(Arena *arena, Text *rest, WireType type, Pairs *pairs) {
  size_t count;
  if (!wire_take_head(rest, WIRE_MAP, &count))
    return false;
  for (Pair pair; count > 0; count--) {
    if (!wire_take_string(rest, WIRE_TEXT, &pair.key) ||
        !wire_take_string(rest, type, &pair.value) ||
        (pairs->count && !wire_key_precedes(vec_last(pairs).key, pair.key)))
      return false;
    vec_push(arena, pairs, pair);
  }
  return true;
}

static bool take_list(Text *rest, size_t *count) {
  bool taken = wire_take_head(rest, WIRE_ARRAY, count);
  Text item;
  for (size_t i = 0; taken && i < *count; i++)
    taken = wire_take_string(rest, WIRE_TEXT, &item);
  return taken;
}

static bool take_value(Arena *arena, Text *rest, Text key, Frame *frame) {
  Text unused;
  if (text_is(key, "members"))
    return take_pairs(arena, rest, WIRE_BYTES, &frame->members);
  if (text_is(key, "metadata"))
    return take_pairs(arena, rest, WIRE_TEXT, &frame->metadata);
  if (text_is(key, "depends-on"))
    return take_list(rest, &frame->dependency_count);
  if (text_is(key, "signature"))
    return wire_take_string(rest, WIRE_BYTES, &frame->signature);
  if (text_is(key, "kind"))
    return wire_take_string(rest, WIRE_TEXT, &frame->kind);
  return wire_take_string(rest, WIRE_TEXT, text_is(key, "signer") ? &frame->signer : &unused);
}

static Text up_to(Text start, Text rest) {
  return text_slice(start, 0, start.size - rest.size);
}

static bool take_frame(Arena *arena, Text *rest, Frame *frame) {
  *frame = (Frame){.bytes = *rest};
  if (!wire_take_head(rest, WIRE_MAP, &frame->field_count))
    return false;
  frame->fields = *rest;
  Text key = {};
  for (size_t i = 0; i < frame->field_count; i++) {
    const Text start = *rest, previous = key;
    if (!wire_take_string(rest, WIRE_TEXT, &key) || !wire_key_precedes(previous, key) ||
        !take_value(arena, rest, key, frame))
      return false;
    if (text_is(key, "signature"))
      frame->signature_field = up_to(start, *rest);
  }
  frame->fields = up_to(frame->fields, *rest);
  frame->bytes = up_to(frame->bytes, *rest);
  return text_is(frame->kind, "catalog");
}

bool bundle_recognises(Text bytes) {
  size_t count;
  Text key;
  return wire_take_head(&bytes, WIRE_MAP, &count) && wire_take_string(&bytes, WIRE_TEXT, &key) &&
         text_is(key, "kind");
}

static Text metadata_of(const Frame *frame, const char *key) {
  VEC_EACH (pair, frame->metadata)
    if (text_is(pair->key, key))
      return pair->value;
  return (Text){};
}

static bool follows(const Frame *frame, const Volumes *earlier) {
  const Text named = metadata_of(frame, VOLUME_PREVIOUS);
  if (earlier->count == 0)
    return !named.data;
  const Cid actual = cid_of(vec_last(earlier));
  Cid previous;
  return cid_parse(named, &previous) && cid_equal(&previous, &actual);
}

const char *bundle_split(Arena *arena, Text file, Volumes *volumes) {
  Arena scratch = {};
  const char *fault = NULL;
  for (bool continued = true; continued && !fault; arena_reset(&scratch)) {
    Frame frame;
    if (!take_frame(&scratch, &file, &frame))
      fault = MALFORMED;
    else if (!follows(&frame, volumes))
      fault = "a volume of it is missing, altered or out of place";
    else
      vec_push(arena, volumes, frame.bytes);
    continued = metadata_of(&frame, VOLUME_CONTINUED).data != NULL;
  }
  arena_free(&scratch);
  return !fault && file.size ? "other bytes follow the bundle" : fault;
}

// A signer that is a CID must name a member of kind `authority`, which has the key.
static const char *find_signer(Arena *arena, const Frame *frame, PublicKey *signer) {
  Text key = frame->signer;
  VEC_EACH (member, frame->members) {
    if (!text_equal(member->key, frame->signer))
      continue;
    const Json *memento = json_read(arena, member->value, &(Diagnostics){.arena = arena});
    const Json *header = json_get(memento, "header");
    if (text_is(json_as_text(json_get(header, "kind")), "authority"))
      key = json_as_text(json_get(header, "key"));
  }
  if (public_key_parse(key, signer))
    return NULL;
  return text_starts_with(key, CID_SCHEME)
             ? "its signer is a CID that names no authority among its members; the legacy form, "
               "a hash of the key, is not supported"
             : "it names no signer";
}

// The signature covers the same map without it.
static const char *check_signature(const Frame *frame, const PublicKey *signer) {
  KeySignature signature;
  if (frame->signature.size != SIGNATURE_BYTES)
    return "it is not signed";
  memcpy(signature.bytes, frame->signature.data, SIGNATURE_BYTES);
  const size_t start = (size_t)(frame->signature_field.data - frame->fields.data);
  Buffer message = {};
  wire_put_head(&message, WIRE_MAP, frame->field_count - 1);
  buffer_add(&message, text_slice(frame->fields, 0, start));
  buffer_add(&message, text_from(frame->fields, start + frame->signature_field.size));
  const bool is_good = key_verify(signer, &signature, buffer_text(&message));
  buffer_free(&message);
  return is_good ? NULL : "the bundle's signature is wrong";
}

static const char *add_member(Arena *arena, Bundle *bundle, const Pair *member) {
  Cid named, actual;
  if (!cid_parse(member->key, &named))
    return "the key of a member is not a CID";
  const char *fault = NULL;
  const Exhibit *exhibit = memento_read(arena, member->value, &actual, &fault);
  if (!exhibit || !cid_equal(&named, &actual))
    return text_format(arena, "member %s: %s", cid_short(arena, &named),
                       exhibit ? "it is filed under a CID that is not its own" : fault)
        .data;
  vec_push(arena, &bundle->members, exhibit);
  MapValue *slot = map_insert(arena, &bundle->by_cid, KEY_OF(exhibit->cid), NULL);
  if (!slot->constant || exhibit_tells_more(exhibit, slot->constant))
    slot->constant = exhibit;
  return NULL;
}

// The members that bundle_find gives, which are all but repeats.
static Exhibits distinct_members(Arena *arena, const Bundle *bundle) {
  Exhibits distinct = {};
  VEC_EACH (member, bundle->members)
    if (bundle_find(bundle, &(*member)->cid) == *member)
      vec_push(arena, &distinct, *member);
  return distinct;
}

static const char *read_volume(Arena *arena, Text volume, Bundle *bundle) {
  Frame frame;
  if (!take_frame(arena, &volume, &frame))
    return MALFORMED;
  const char *fault = find_signer(arena, &frame, &bundle->signer);
  if (!fault)
    fault = check_signature(&frame, &bundle->signer);
  if (!fault && frame.dependency_count)
    fault = "it depends on other bundles, and references resolve only within one";
  for (size_t i = 0; !fault && i < frame.members.count; i++)
    fault = add_member(arena, bundle, &frame.members.items[i]);
  bundle->members = distinct_members(arena, bundle);
  return fault ? fault : dossier_fault(arena, &(Dossier){bundle->members});
}

const Bundle *bundle_read(Arena *arena, Text volume, const char **fault) {
  Bundle *bundle = NEW(arena, Bundle);
  *fault = read_volume(arena, volume, bundle);
  return *fault ? NULL : bundle;
}

const Exhibit *bundle_find(const Bundle *bundle, const Cid *cid) {
  const MapValue *found = map_find(&bundle->by_cid, KEY_OF(*cid));
  return found ? found->constant : NULL;
}

// Appends all that the exhibits rest on, and marks it in `seen`.
static void gather(Arena *arena, const Bundle *bundle, Exhibits *exhibits, Map *seen) {
  for (size_t next = 0; next < exhibits->count; next++) {
    const Exhibit *exhibit = exhibits->items[next];
    for (size_t i = 0; i < exhibit->input_count; i++) {
      bool is_new;
      map_insert(arena, seen, KEY_OF(exhibit->inputs[i]), &is_new);
      if (is_new)
        vec_push(arena, exhibits, bundle_find(bundle, &exhibit->inputs[i]));
    }
  }
}

Exhibits bundle_rulings(Arena *arena, const Bundle *bundle) {
  Exhibits rulings = {};
  VEC_EACH (member, bundle->members)
    if (exhibit_is_ruling(*member))
      vec_push(arena, &rulings, *member);
  return rulings;
}

Exhibits bundle_roots(Arena *arena, const Bundle *bundle) {
  Exhibits reached = bundle_rulings(arena, bundle), roots = {};
  const size_t ruling_count = reached.count;
  Map relied_on = {};
  gather(arena, bundle, &reached, &relied_on);
  for (size_t i = 0; i < ruling_count; i++)
    if (!map_find(&relied_on, KEY_OF(reached.items[i]->cid)))
      vec_push(arena, &roots, reached.items[i]);
  return roots;
}

Dossier bundle_dossier(Arena *arena, const Bundle *bundle, const Exhibit *root) {
  Dossier dossier = {};
  vec_push(arena, &dossier.exhibits, root);
  gather(arena, bundle, &dossier.exhibits, &(Map){});
  return dossier;
}
