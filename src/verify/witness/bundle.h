// Bundles: the .proof files that carry mementos, as signed, deterministic CBOR.
//
// A file is one bundle. Past a few mebibytes it is a sequence of them, called volumes, each
// self-contained and each naming the one before, so that any size is read in bounded memory.
#pragma once

#include "support/base/map.h"
#include "verify/witness/dossier.h"

// The keys of a volume's `metadata`.
#define VOLUME_PREVIOUS "lawbook.previous"   // the CID of the volume before
#define VOLUME_CONTINUED "lawbook.continued" // present if another follows

// Reading

// A volume whose encoding, signatures, CIDs and references are all good.
typedef struct {
  PublicKey signer;
  Exhibits members; // each with its seal
  Map by_cid;
} Bundle;

typedef VEC(Text) Volumes;

// Whether the bytes start as a bundle does.
bool bundle_recognises(Text bytes);
// Cuts a file into its volumes. Returns why it is not a whole, well-formed file, or NULL.
const char *bundle_split(Arena *arena, Text file, Volumes *volumes);
// Core verification of one volume. NULL if it fails, and `*fault` says why.
const Bundle *bundle_read(Arena *arena, Text volume, const char **fault);

const Exhibit *bundle_find(const Bundle *bundle, const Cid *cid); // or NULL
// Every witness and refusal.
Exhibits bundle_rulings(Arena *arena, const Bundle *bundle);
// Those that no other one rests on.
Exhibits bundle_roots(Arena *arena, const Bundle *bundle);
// A member, and all that it rests on.
Dossier bundle_dossier(Arena *arena, const Bundle *bundle, const Exhibit *root);

// Writing

typedef struct BundleWriter BundleWriter;

// Takes each volume in turn.
typedef void BundleSink(void *context, Text bytes);

// The key signs the bundle, and each member that has no seal. It must outlive the writer.
BundleWriter *bundle_writer_new(const SigningKey *key, BundleSink *sink, void *context);
// Copies the exhibits into one volume. A witness or refusal among them must have its seal already.
// Many threads may add at once.
void bundle_add(BundleWriter *writer, const Dossier *dossier);
// Writes the last volume, and frees the writer.
void bundle_finish(BundleWriter *writer);
