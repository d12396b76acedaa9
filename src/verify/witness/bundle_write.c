// Writing bundles, a volume at a time.
#include "verify/witness/bundle.h"

#include "support/base/limits.h"
#include "verify/witness/memento.h"
#include "verify/witness/wire.h"

#include <pthread.h>

#define VOLUME_BYTES (4 * MEBIBYTE)

enum {
  SIGNED_FIELDS = 6, // without `metadata`
  SHARED_GROWTH = 4
};

typedef struct {
  Cid key; // the memento's CID
  ExhibitForm form;
  Text memento;
} Member;

struct BundleWriter {
  const SigningKey *key;
  BundleSink *sink;
  void *context;
  pthread_mutex_t lock;
  Cid previous;
  size_t volume_count;

  // The volume in hand.
  Arena arena;
  VEC(Member) members;
  Map places; // of the members, by the CIDs of their exhibits
  size_t bytes;
};

BundleWriter *bundle_writer_new(const SigningKey *key, BundleSink *sink, void *context) {
  BundleWriter *writer = heap_allocate(1, sizeof *writer);
  *writer = (BundleWriter){.key = key, .sink = sink, .context = context};
  pthread_mutex_init(&writer->lock, NULL);
  return writer;
}

static void put_field(Buffer *out, const char *key, Text value) {
  wire_put_string(out, WIRE_TEXT, text_of(key));
  wire_put_string(out, WIRE_TEXT, value);
}

static void put_members(Buffer *out, BundleWriter *writer) {
  vec_sort(&writer->members, cid_compare);
  wire_put_string(out, WIRE_TEXT, TEXT("members"));
  wire_put_head(out, WIRE_MAP, writer->members.count);
  VEC_EACH (member, writer->members) {
    wire_put_string(out, WIRE_TEXT, cid_text(&writer->arena, &member->key));
    wire_put_string(out, WIRE_BYTES, member->memento);
  }
}

static void put_metadata(Buffer *out, BundleWriter *writer, bool continued) {
  wire_put_string(out, WIRE_TEXT, TEXT("metadata"));
  wire_put_head(out, WIRE_MAP, (size_t)(writer->volume_count > 0) + continued);
  if (writer->volume_count > 0)
    put_field(out, VOLUME_PREVIOUS, cid_text(&writer->arena, &writer->previous));
  if (continued)
    put_field(out, VOLUME_CONTINUED, TEXT("true"));
}

// Signs the map, and then puts the signature in at `place`, which is where its key sorts.
static void insert_signature(Buffer *out, size_t place, size_t field_count, const SigningKey *key) {
  const KeySignature signature = key_sign(key, buffer_text(out));
  Buffer tail = {};
  buffer_add(&tail, text_from(buffer_text(out), place));
  // Both counts are small enough for a head of one byte.
  out->size = 0;
  wire_put_head(out, WIRE_MAP, field_count + 1);
  out->size = place;
  wire_put_string(out, WIRE_TEXT, TEXT("signature"));
  wire_put_string(out, WIRE_BYTES, KEY_OF(signature));
  buffer_add(out, buffer_text(&tail));
  buffer_free(&tail);
}

static void write_volume(BundleWriter *writer, bool continued) {
  const bool has_metadata = continued || writer->volume_count > 0;
  const size_t field_count = SIGNED_FIELDS + has_metadata;
  Buffer out = {};
  wire_put_head(&out, WIRE_MAP, field_count);
  put_field(&out, "kind", TEXT("catalog"));
  put_field(&out, "name", TEXT("lawbook"));
  put_field(&out, "signer", public_key_text(&writer->arena, &writer->key->public_key));
  put_members(&out, writer);
  put_field(&out, "version", TEXT("1"));
  if (has_metadata)
    put_metadata(&out, writer, continued);
  const size_t place = out.size;
  put_field(&out, "declaredAt", memento_time(&writer->arena));
  insert_signature(&out, place, field_count, writer->key);

  writer->sink(writer->context, buffer_text(&out));
  if (continued)
    writer->previous = cid_of(buffer_text(&out));
  buffer_free(&out);
  arena_reset(&writer->arena);
  writer->members = (typeof(writer->members)){};
  writer->places = (Map){};
  writer->bytes = 0;
  writer->volume_count++;
}

static bool lacks(const BundleWriter *writer, const Exhibit *exhibit) {
  const MapValue *place = map_find(&writer->places, KEY_OF(exhibit->cid));
  return !place ||
         exhibit_tells_more(exhibit, &(Exhibit){.form = writer->members.items[place->number].form});
}

static Member wrap(Arena *arena, const Exhibit *exhibit, const SigningKey *key) {
  // Signing a witness is the boundary's business, and no courier's.
  if (!exhibit->seal && exhibit_is_ruling(exhibit))
    abort();
  Buffer memento = {.arena = arena};
  const Cid cid =
      memento_write(&memento, exhibit->seal ? exhibit : memento_seal(arena, exhibit, key));
  return (Member){cid, exhibit->form, buffer_text(&memento)};
}

static void keep(BundleWriter *writer, const Cid *cid, Member member) {
  member.memento = text_copy(&writer->arena, member.memento);
  writer->bytes += member.memento.size;
  bool is_new;
  MapValue *place = map_insert(&writer->arena, &writer->places, KEY_OF(*cid), &is_new);
  if (is_new) {
    place->number = writer->members.count;
    vec_push(&writer->arena, &writer->members, member);
  }
  writer->members.items[place->number] = member;
}

// A volume grows in proportion to what its dossiers share, so that a large artifact is not written
// again for each small witness.
static bool is_full(const BundleWriter *writer, const Dossier *dossier) {
  size_t shared = 0;
  VEC_EACH (exhibit, dossier->exhibits)
    shared += lacks(writer, *exhibit) ? 0 : (*exhibit)->bytes.size;
  return writer->bytes > VOLUME_BYTES + SHARED_GROWTH * shared;
}

void bundle_add(BundleWriter *writer, const Dossier *dossier) {
  const Exhibits *exhibits = &dossier->exhibits;
  Arena scratch = {};
  Member *wrapped = NEW_ARRAY(&scratch, Member, exhibits->count);
  bool *wanted = NEW_ARRAY(&scratch, bool, exhibits->count);
  // Most of the signing happens outside the lock.
  pthread_mutex_lock(&writer->lock);
  for (size_t i = 0; i < exhibits->count; i++)
    wanted[i] = lacks(writer, exhibits->items[i]);
  pthread_mutex_unlock(&writer->lock);
  for (size_t i = 0; i < exhibits->count; i++)
    if (wanted[i])
      wrapped[i] = wrap(&scratch, exhibits->items[i], writer->key);

  pthread_mutex_lock(&writer->lock);
  if (is_full(writer, dossier))
    write_volume(writer, true);
  for (size_t i = 0; i < exhibits->count; i++) {
    const Exhibit *exhibit = exhibits->items[i];
    if (lacks(writer, exhibit))
      keep(writer, &exhibit->cid, wanted[i] ? wrapped[i] : wrap(&scratch, exhibit, writer->key));
  }
  pthread_mutex_unlock(&writer->lock);
  arena_free(&scratch);
}

void bundle_finish(BundleWriter *writer) {
  write_volume(writer, false);
  pthread_mutex_destroy(&writer->lock);
  arena_free(&writer->arena);
  free(writer);
}
