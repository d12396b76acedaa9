// Content identifiers: "blake3-512:", then the first 64 bytes of BLAKE3 in lowercase hex.
#pragma once

#include "support/json/json.h"

#define CID_SCHEME "blake3-512:"

enum {
  CID_BYTES = 64,
  CID_DIGITS = 2 * CID_BYTES,
  CID_SHORT_DIGITS = 16
};

typedef struct {
  uint8_t bytes[CID_BYTES];
} Cid;

Cid cid_of(Text bytes);
bool cid_parse(Text text, Cid *cid);
Text cid_text(Arena *arena, const Cid *cid); // ends with a NUL
Json cid_json(Arena *arena, const Cid *cid);
// The first few digits, for a person. Commands take them in place of the whole.
const char *cid_short(Arena *arena, const Cid *cid);
int cid_compare(const void *a, const void *b); // of two Cids, in the order of their texts

static inline bool cid_equal(const Cid *a, const Cid *b) {
  return memcmp(a, b, sizeof *a) == 0;
}

// All the CIDs that begin with some digits.
typedef struct {
  Cid least;
  Cid most;
} CidRange;

// Reads at least four hex digits, with or without the scheme.
bool cid_range_parse(Text prefix, CidRange *range);
bool cid_range_holds(const CidRange *range, const Cid *cid);
