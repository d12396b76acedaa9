// CIDs, and their text.
#include "verify/witness/cid.h"

#include <blake3.h>
#include <pthread.h>
#include <sodium.h>

enum {
  SCHEME_SIZE = sizeof CID_SCHEME - 1,
  LEAST_PREFIX = 4
};

// BLAKE3 notes the processor's features on its first hash, with no lock.
static void detect_processor(void) {
  uint8_t digest[1];
  blake3_hasher hasher;
  blake3_hasher_init(&hasher);
  blake3_hasher_finalize(&hasher, digest, sizeof digest);
}

Cid cid_of(Text bytes) {
  blake3_hasher hasher;
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, detect_processor);
  blake3_hasher_init(&hasher);
  blake3_hasher_update(&hasher, bytes.data, bytes.size);
  Cid cid;
  blake3_hasher_finalize(&hasher, cid.bytes, CID_BYTES);
  return cid;
}

// Reads exactly CID_DIGITS lowercase digits. It has no branch, as it runs for every reference.
static bool read_digits(const char *digits, Cid *cid) {
  uint8_t values[CID_DIGITS], stray = 0;
  for (size_t i = 0; i < CID_DIGITS; i++) {
    const uint8_t decimal = (uint8_t)(digits[i] - '0'), letter = (uint8_t)(digits[i] - 'a');
    stray |= (decimal > 9) & (letter > 5);
    values[i] = decimal <= 9 ? decimal : (uint8_t)(letter + 10);
  }
  for (size_t i = 0; i < CID_BYTES; i++)
    cid->bytes[i] = (uint8_t)(values[2 * i] << 4 | values[2 * i + 1]);
  return !stray;
}

bool cid_parse(Text text, Cid *cid) {
  return text.size == SCHEME_SIZE + CID_DIGITS && text_starts_with(text, CID_SCHEME) &&
         read_digits(text.data + SCHEME_SIZE, cid);
}

Text cid_text(Arena *arena, const Cid *cid) {
  char *text = arena_reserve(arena, SCHEME_SIZE + CID_DIGITS + 1);
  sodium_bin2hex(stpcpy(text, CID_SCHEME), CID_DIGITS + 1, cid->bytes, CID_BYTES);
  return (Text){text, SCHEME_SIZE + CID_DIGITS};
}

Json cid_json(Arena *arena, const Cid *cid) {
  return json_text(cid_text(arena, cid));
}

const char *cid_short(Arena *arena, const Cid *cid) {
  return sodium_bin2hex(arena_reserve(arena, CID_SHORT_DIGITS + 1), CID_SHORT_DIGITS + 1,
                        cid->bytes, CID_SHORT_DIGITS / 2);
}

int cid_compare(const void *a, const void *b) {
  return memcmp(a, b, sizeof(Cid));
}

static bool read_padded(Text prefix, char padding, Cid *cid) {
  char digits[CID_DIGITS];
  memset(digits, padding, sizeof digits);
  memcpy(digits, prefix.data, prefix.size);
  return read_digits(digits, cid);
}

bool cid_range_parse(Text prefix, CidRange *range) {
  if (text_starts_with(prefix, CID_SCHEME))
    prefix = text_from(prefix, SCHEME_SIZE);
  return prefix.size >= LEAST_PREFIX && prefix.size <= CID_DIGITS &&
         read_padded(prefix, '0', &range->least) && read_padded(prefix, 'f', &range->most);
}

bool cid_range_holds(const CidRange *range, const Cid *cid) {
  return cid_compare(&range->least, cid) <= 0 && cid_compare(cid, &range->most) <= 0;
}
