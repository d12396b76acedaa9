// An exhibit is anything that a CID names: a record in canonical JSON, or an artifact of raw bytes.
// Records name the exhibits that they rest on in `inputCids`, which makes a graph of them.
#pragma once

#include "verify/witness/cid.h"
#include "verify/witness/key.h"

#define KIND_ARTIFACT "artifact"
#define KIND_DETACHED "detached-artifact"
#define KIND_WITNESS "TruthDischargeWitness"
#define KIND_REFUSAL "TruthDischargeRefusal"
#define KIND_GRAMMAR_REFUSAL "GrammarConformanceRefusal"

// Books store these numbers.
typedef enum {
  EXHIBIT_RECORD = 0,
  EXHIBIT_ARTIFACT = 1,
  EXHIBIT_DETACHED = 2, // an artifact whose bytes were left out
  EXHIBIT_FOREIGN = 3,  // a memento of another protocol, named by the CID of its envelope
} ExhibitForm;

// Who signed an exhibit. The time is not signed, and nothing depends on it.
typedef struct {
  PublicKey signer;
  KeySignature signature;
  Text declared_at;
} Seal;

// Immutable once made. It borrows its bytes and its JSON.
typedef struct {
  Cid cid;
  ExhibitForm form;
  Text kind;
  Text bytes;
  const Json *json; // of a record
  const Cid *inputs;
  size_t input_count;
  const Seal *seal; // or NULL
} Exhibit;

const Exhibit *exhibit_artifact(Arena *arena, Text bytes);
const Exhibit *exhibit_detached(Arena *arena, const Cid *cid);
// A record is an object with a `kind`. If it is not one, or has no canonical form, the result is
// NULL and `*fault` says why.
const Exhibit *exhibit_record(Arena *arena, Json record, const char **fault);
// The same, from bytes that should be canonical already.
const Exhibit *exhibit_parse(Arena *arena, Text bytes, const char **fault);
const Exhibit *exhibit_with_seal(Arena *arena, const Exhibit *exhibit, Seal seal);
// Takes the inputs from the `inputCids` of `holder`, which may have none. False if it is malformed.
bool exhibit_read_inputs(Arena *arena, const Json *holder, Exhibit *exhibit);

// The start of a record: its `kind` and `schemaVersion`.
Json record_new(Arena *arena, const char *kind);
// A string field of a record; NULL data if it has none, or `record` is NULL.
Text exhibit_text(const Exhibit *record, const char *field);
bool exhibit_cid(const Exhibit *record, const char *field, Cid *cid);
bool exhibit_has_input(const Exhibit *record, const Cid *cid);
bool exhibit_is_witness(const Exhibit *exhibit);
bool exhibit_is_refusal(const Exhibit *exhibit);

// A witness or a refusal: the records whose signer matters.
static inline bool exhibit_is_ruling(const Exhibit *exhibit) {
  return exhibit_is_witness(exhibit) || exhibit_is_refusal(exhibit);
}
