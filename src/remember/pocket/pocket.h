// A pocket is a signed AISP document that an agent keeps: its nucleus. Its header and its membrane
// are stored apart, so that finding a pocket never loads one. Failures are `pocket` errors.
#pragma once

#include "remember/book/shelf.h"
#include "remember/pocket/signal.h"
#include "support/base/map.h"

#define NUCLEUS_SHELF "pocket.nucleus"
#define HEADER_SHELF "pocket.header"
#define MEMBRANE_SHELF "pocket.membrane"
#define TAG_SHELF "pocket.tag"             // under the id, then the tag
#define AFFINITY_SHELF "pocket.affinity"   // under two ids
#define REFERENCE_SHELF "pocket.reference" // under the referring id, then the one referred to

// The SHA-256 of the nucleus's encoding and its signature.
typedef struct {
  uint8_t bytes[32];
} PocketId;

typedef VEC(PocketId) PocketIds;

typedef struct {
  Text definition;
  Text ir, wasm; // optional bytes, which are never run
} Nucleus;

// Books store these bytes, followed by the hashes of the keywords.
typedef struct {
  Signal signal;
  uint64_t maker; // a hash of the name of what made V_H
  uint32_t keyword_count;
  char name[52]; // of the document; ends with a NUL
  uint32_t keywords[];
} PocketHeader;

// V_H is left zero, unless the maker is WORDS_MAKER.
PocketHeader *pocket_header_new(Arena *arena, const AispDocument *document, Text maker);

// Signs and queues the pocket. Putting it again mends it, and keeps what its membrane learned.
// It refers to each pocket whose whole id its definition holds.
PocketId pocket_put(Book *book, Arena *arena, const SigningKey *key, const Nucleus *nucleus,
                    const PocketHeader *header);
void pocket_refer(Book *book, PocketId from, PocketId to);

// NULL if there is no such pocket.
const PocketHeader *pocket_header(Book *book, Arena *arena, PocketId id, Diagnostics *diagnostics);
const PocketHeader *pocket_header_read(Arena *arena, Text stored); // NULL if it is malformed

// Checks the hash, the signature and the signer. If one of the first two fails, the pocket is
// quarantined. False, with an error, unless all three hold.
bool pocket_open(Book *book, Arena *arena, PocketId id, Nucleus *nucleus, PublicKey *signer,
                 Diagnostics *diagnostics);

Text pocket_id_text(Arena *arena, PocketId id); // in hexadecimal

// The one pocket whose id starts with these digits, of which there are at least six.
bool pocket_identify(Book *book, Text digits, PocketId *id, Diagnostics *diagnostics);

// Appends the ids of up to `limit` pockets.
bool pocket_list(Book *book, size_t limit, PocketIds *ids, Diagnostics *diagnostics);
