// Each exhibit is three CBOR byte strings: its form, its content and its seal.
#include "remember/book/pack.h"

#include "support/base/limits.h"
#include "support/base/map.h"
#include "verify/witness/memento.h"
#include "verify/witness/wire.h"

#include <zstd.h>

#define MOST_UNPACKED_BYTES (8 * LIMIT_DOCUMENT_BYTES)

static void put_exhibit(Buffer *out, const Exhibit *exhibit) {
  const char form = (char)exhibit->form;
  const bool is_named = exhibit->form == EXHIBIT_ARTIFACT || exhibit->form == EXHIBIT_DETACHED;
  wire_put_string(out, WIRE_BYTES, KEY_OF(form));
  wire_put_string(out, WIRE_BYTES, is_named ? KEY_OF(exhibit->cid) : exhibit->bytes);
  const Seal *seal = exhibit_is_ruling(exhibit) ? exhibit->seal : NULL;
  wire_put_head(out, WIRE_BYTES,
                seal ? sizeof seal->signer + sizeof seal->signature + seal->declared_at.size : 0);
  if (seal) {
    buffer_add(out, KEY_OF(seal->signer));
    buffer_add(out, KEY_OF(seal->signature));
    buffer_add(out, seal->declared_at);
  }
}

Text dossier_pack(Arena *arena, Arena *scratch, const Dossier *dossier) {
  Buffer plain = {.arena = scratch};
  VEC_EACH (exhibit, dossier->exhibits)
    put_exhibit(&plain, *exhibit);
  const size_t room = ZSTD_compressBound(plain.size);
  char *packed = arena_reserve(scratch, room);
  const size_t size = ZSTD_compress(packed, room, plain.data, plain.size, 1);
  if (ZSTD_isError(size))
    abort(); // with that much room, only the lack of memory can fail it
  return text_copy(arena, (Text){packed, size});
}

static const Exhibit *with_seal(Arena *arena, const Exhibit *exhibit, Text bytes) {
  Seal seal;
  const size_t fixed = sizeof seal.signer + sizeof seal.signature;
  if (!exhibit || bytes.size < fixed)
    return exhibit;
  memcpy(&seal.signer, bytes.data, sizeof seal.signer);
  memcpy(&seal.signature, bytes.data + sizeof seal.signer, sizeof seal.signature);
  seal.declared_at = text_from(bytes, fixed);
  return memento_time_is_plain(seal.declared_at) ? exhibit_with_seal(arena, exhibit, seal) : NULL;
}

static const Exhibit *take_exhibit(Arena *arena, Text *rest, Exhibits *artifacts) {
  Text form, content, seal;
  const char *fault;
  if (!wire_take_string(rest, WIRE_BYTES, &form) || !wire_take_string(rest, WIRE_BYTES, &content) ||
      !wire_take_string(rest, WIRE_BYTES, &seal) || form.size != 1)
    return NULL;
  if (form.data[0] == EXHIBIT_RECORD)
    return with_seal(arena, exhibit_parse(arena, content, &fault), seal);
  if (form.data[0] == EXHIBIT_FOREIGN)
    return memento_read(arena, content, NULL, &fault);
  if (content.size != sizeof(Cid))
    return NULL;
  const Exhibit *named = exhibit_detached(arena, (const Cid *)content.data);
  if (form.data[0] == EXHIBIT_ARTIFACT)
    vec_push(arena, artifacts, named);
  return named;
}

const char *dossier_unpack(Arena *arena, Text packed, Dossier *dossier, Exhibits *artifacts) {
  static const char damaged[] = "its stored bytes are damaged";
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.size);
  if (size == 0 || size > MOST_UNPACKED_BYTES)
    return damaged;
  char *plain = arena_reserve(arena, size);
  if (ZSTD_decompress(plain, size, packed.data, packed.size) != size)
    return damaged;
  *dossier = (Dossier){};
  for (Text rest = {plain, size}; rest.size;) {
    const Exhibit *exhibit = take_exhibit(arena, &rest, artifacts);
    if (!exhibit)
      return damaged;
    vec_push(arena, &dossier->exhibits, exhibit);
  }
  return NULL;
}
