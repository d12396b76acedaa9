// Nuclei and headers on the book's shelves.
#include "remember/pocket/pocket.h"

#include <ctype.h>
#include <endian.h>
#include <sodium.h>

#include "remember/pocket/membrane.h"
#include "support/base/utf8.h"
#include "verify/witness/policy.h"

#define DOMAIN_TAG "lawbook-pocket-1"

enum {
  ID_DIGITS = 2 * sizeof(PocketId),
  FEWEST_DIGITS = 6,
};

static size_t header_size(size_t keyword_count) {
  return sizeof(PocketHeader) + keyword_count * sizeof(uint32_t);
}

PocketHeader *pocket_header_new(Arena *arena, const AispDocument *document, Text maker) {
  const bool is_hashed = text_is(maker, WORDS_MAKER);
  const Keywords keywords =
      is_hashed ? keywords_of(arena, aisp_span_text(document, document->span)) : (Keywords){};
  PocketHeader *header =
      arena_allocate_aligned(arena, header_size(keywords.count), SIGNAL_ALIGNMENT);
  header->maker = text_hash(maker);
  VEC_EACH (keyword, keywords)
    header->keywords[header->keyword_count++] = keyword->hash;
  signal_hash_keywords(header->signal.semantic, keywords.items, keywords.count);
  signal_hash_document(&header->signal, document);
  Text name = text_slice(document->header.name, 0, sizeof header->name - 1);
  name.size = utf8_valid_prefix(name);
  snprintf(header->name, sizeof header->name, "%.*s", TEXT_ARGS(name));
  return header;
}

static void add_part(Buffer *out, Text part) {
  const uint64_t size = htobe64(part.size);
  buffer_add(out, KEY_OF(size));
  buffer_add(out, part);
}

static bool take_part(Text *rest, Text *part) {
  uint64_t size;
  if (rest->size < sizeof size)
    return false;
  memcpy(&size, rest->data, sizeof size);
  size = be64toh(size);
  *part = text_slice(text_from(*rest, sizeof size), 0, size);
  *rest = text_from(*rest, sizeof size + part->size);
  return part->size == size;
}

static PocketId id_of(Text encoding_and_signature) {
  PocketId id;
  crypto_hash_sha256(id.bytes, (const uint8_t *)encoding_and_signature.data,
                     encoding_and_signature.size);
  return id;
}

void pocket_refer(Book *book, PocketId from, PocketId to) {
  const PocketId pair[] = {from, to};
  shelf_put(book, REFERENCE_SHELF, KEY_OF(pair), TEXT(""));
}

static bool read_digits(Text digits, PocketId *id) {
  return sodium_hex2bin(id->bytes, sizeof id->bytes, digits.data, digits.size, NULL, NULL, NULL) ==
         0;
}

static void refer_to_mentions(Book *book, PocketId id, Text text) {
  for (size_t start = 0, end = 0; end <= text.size; end++) {
    if (end < text.size && isxdigit((unsigned char)text.data[end]))
      continue;
    PocketId mentioned;
    if (end - start == ID_DIGITS && read_digits(text_slice(text, start, end), &mentioned))
      pocket_refer(book, id, mentioned);
    start = end + 1;
  }
}

PocketId pocket_put(Book *book, Arena *arena, const SigningKey *key, const Nucleus *nucleus,
                    const PocketHeader *header) {
  Buffer stored = {.arena = arena};
  add_part(&stored, TEXT(DOMAIN_TAG));
  add_part(&stored, nucleus->definition);
  add_part(&stored, nucleus->ir);
  add_part(&stored, nucleus->wasm);
  const KeySignature signature = key_sign(key, buffer_text(&stored));
  buffer_add(&stored, KEY_OF(signature));
  const PocketId id = id_of(buffer_text(&stored));
  buffer_add(&stored, KEY_OF(key->public_key));

  // The header comes last, so that a pocket that can be found is whole.
  shelf_put(book, NUCLEUS_SHELF, KEY_OF(id), buffer_text(&stored));
  refer_to_mentions(book, id, nucleus->definition);
  membrane_change(book, id, MEMBRANE_PUT, 0);
  shelf_put(book, HEADER_SHELF, KEY_OF(id),
            (Text){(const char *)header, header_size(header->keyword_count)});
  return id;
}

const PocketHeader *pocket_header_read(Arena *arena, Text stored) {
  if (stored.size < sizeof(PocketHeader))
    return NULL;
  PocketHeader *header = arena_allocate_aligned(arena, stored.size, SIGNAL_ALIGNMENT);
  memcpy(header, stored.data, stored.size);
  header->name[sizeof header->name - 1] = 0;
  return stored.size == header_size(header->keyword_count) ? header : NULL;
}

const PocketHeader *pocket_header(Book *book, Arena *arena, PocketId id, Diagnostics *diagnostics) {
  Text stored;
  shelf_get(book, arena, HEADER_SHELF, KEY_OF(id), &stored, diagnostics);
  return pocket_header_read(arena, stored);
}

static bool is_intact(PocketId id, Text stored, Nucleus *nucleus, PublicKey *signer) {
  Text rest = stored, tag;
  KeySignature signature;
  if (!take_part(&rest, &tag) || !text_is(tag, DOMAIN_TAG) ||
      !take_part(&rest, &nucleus->definition) || !take_part(&rest, &nucleus->ir) ||
      !take_part(&rest, &nucleus->wasm) || rest.size != sizeof signature + sizeof *signer)
    return false;
  memcpy(&signature, rest.data, sizeof signature);
  memcpy(signer, rest.data + sizeof signature, sizeof *signer);
  const PocketId actual = id_of(text_slice(stored, 0, stored.size - sizeof *signer));
  return text_equal(KEY_OF(actual), KEY_OF(id)) &&
         key_verify(signer, &signature, text_slice(stored, 0, stored.size - rest.size));
}

bool pocket_open(Book *book, Arena *arena, PocketId id, Nucleus *nucleus, PublicKey *signer,
                 Diagnostics *diagnostics) {
  Text stored;
  if (!shelf_get(book, arena, NUCLEUS_SHELF, KEY_OF(id), &stored, diagnostics))
    return false;
  const char *name = pocket_id_text(arena, id).data;
  if (!is_intact(id, stored, nucleus, signer)) {
    membrane_change(book, id, MEMBRANE_QUARANTINED, 0);
    diagnose_error(diagnostics, "quarantine", NO_SPAN,
                   "the pocket %.12s is quarantined: its nucleus is not what was signed", name)
        ->hint = "put the document again to mend it";
    return false;
  }
  Trust trust = {.keyring = book_keyring(book)};
  if (trust_covers(&trust, signer))
    return true;
  diagnose_error(diagnostics, "untrusted", NO_SPAN, "the pocket %.12s has an untrusted signer",
                 name)
      ->hint = text_format(diagnostics->arena, "if you trust them, run `lawbook trust add %s`",
                           public_key_text(arena, signer).data)
                   .data;
  return false;
}

Text pocket_id_text(Arena *arena, PocketId id) {
  char *digits = NEW_ARRAY(arena, char, ID_DIGITS + 1);
  return text_of(sodium_bin2hex(digits, ID_DIGITS + 1, id.bytes, sizeof id.bytes));
}

typedef struct {
  Arena *arena;
  Text digits; // that an id must start with
  size_t limit;
  PocketIds *ids;
} Listing;

static bool list_id(void *context, Text key, Text) {
  const Listing *listing = context;
  PocketId id = {};
  memcpy(&id, key.data, MIN(key.size, sizeof id));
  if (!listing->digits.size || strncasecmp(pocket_id_text(listing->arena, id).data,
                                           listing->digits.data, listing->digits.size) == 0)
    vec_push(listing->arena, listing->ids, id);
  return listing->ids->count < listing->limit;
}

bool pocket_list(Book *book, size_t limit, PocketIds *ids, Diagnostics *diagnostics) {
  Listing listing = {diagnostics->arena, .limit = limit, .ids = ids};
  return shelf_scan(book, MEMBRANE_SHELF, TEXT(""), list_id, &listing, diagnostics);
}

bool pocket_identify(Book *book, Text digits, PocketId *id, Diagnostics *diagnostics) {
  PocketIds found = {};
  Listing listing = {diagnostics->arena, digits, 2, &found};
  if (digits.size < FEWEST_DIGITS || !read_digits(text_slice(digits, 0, digits.size & ~1U), id)) {
    diagnose_error(diagnostics, "pocket", NO_SPAN,
                   "'%.*s' is no pocket's id: give at least %d of its hexadecimal digits",
                   TEXT_ARGS(digits), FEWEST_DIGITS);
    return false;
  }
  if (!shelf_scan(book, MEMBRANE_SHELF, text_slice(KEY_OF(*id), 0, digits.size / 2), list_id,
                  &listing, diagnostics))
    return false;
  if (found.count == 1)
    *id = found.items[0];
  else
    diagnose_error(diagnostics, "pocket", NO_SPAN, "%s pocket's id starts with %.*s",
                   found.count ? "more than one" : "no", TEXT_ARGS(digits));
  return found.count == 1;
}
